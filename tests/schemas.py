"""Small ontologies without individuals."""

from itertools import product

import rdflib

from axiomscore.ontology.read import read_ontology

EX = "http://example.org/clinic#"
PREFIXES = f"""
@prefix : <{EX}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
ORGANS = ["Lung", "Skin", "Bone", "Liver", "Heart", "Kidney", "Brain", "Eye"]
LESIONS = ["Cyst", "Ulcer", "Tumour", "Abscess", "Injury", "Fibrosis"]


def clinic(without=()):
    """Turtle for a grid: each lesion of each organ, under both. Some edges may be left out."""
    edges = [(f"{organ}Disease", "Disease") for organ in ORGANS]
    edges += [(lesion, "Lesion") for lesion in LESIONS]
    for organ, lesion in product(ORGANS, LESIONS):
        edges += [(organ + lesion, lesion), (organ + lesion, f"{organ}Disease")]
    return "".join(f":{a} rdfs:subClassOf :{b} .\n" for a, b in edges if (a, b) not in without)


def ontology(turtle):
    return read_ontology(rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle"))
