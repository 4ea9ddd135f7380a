package org.axiomscore;

/** An axiom type. Its {@code toString} is its name in functional syntax. */
public enum Kind {
  SUBCLASS("SubClassOf"),
  DISJOINT("DisjointClasses"),
  EQUIVALENT("EquivalentClasses"),
  SUBPROPERTY("SubObjectPropertyOf"),
  DISJOINT_PROPERTIES("DisjointObjectProperties"),
  EQUIVALENT_PROPERTIES("EquivalentObjectProperties"),
  DOMAIN("ObjectPropertyDomain"),
  RANGE("ObjectPropertyRange"),
  FUNCTIONAL("FunctionalObjectProperty"),
  INVERSE_FUNCTIONAL("InverseFunctionalObjectProperty"),
  INVERSE("InverseObjectProperties"),
  SYMMETRIC("SymmetricObjectProperty"),
  ASYMMETRIC("AsymmetricObjectProperty"),
  TRANSITIVE("TransitiveObjectProperty"),
  REFLEXIVE("ReflexiveObjectProperty"),
  IRREFLEXIVE("IrreflexiveObjectProperty"),
  DATA_SUBPROPERTY("SubDataPropertyOf"),
  DISJOINT_DATA_PROPERTIES("DisjointDataProperties"),
  EQUIVALENT_DATA_PROPERTIES("EquivalentDataProperties"),
  DATA_DOMAIN("DataPropertyDomain"),
  DATA_RANGE("DataPropertyRange"),
  DATA_FUNCTIONAL("FunctionalDataProperty");

  private final String syntax;

  Kind(String syntax) {
    this.syntax = syntax;
  }

  @Override
  public String toString() {
    return syntax;
  }
}
