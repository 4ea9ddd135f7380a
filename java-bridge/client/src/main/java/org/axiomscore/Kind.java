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
  FUNCTIONAL("FunctionalObjectProperty");

  private final String syntax;

  Kind(String syntax) {
    this.syntax = syntax;
  }

  @Override
  public String toString() {
    return syntax;
  }
}
