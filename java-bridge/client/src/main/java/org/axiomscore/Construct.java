package org.axiomscore;

/** What {@link Workspace#covering} may use beside names, and, or, booleans and numeric bounds. */
public enum Construct {
  /** Before a named class, and as "max 0". */
  NOT,
  SOME,
  /** It always comes with a "some" for the same property. */
  ONLY,
  INVERSE,
  /** An individual as a property's value. */
  VALUE,
  /** A literal as a property's value. */
  DATA_VALUE
}
