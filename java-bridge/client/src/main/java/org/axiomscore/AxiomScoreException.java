package org.axiomscore;

/** Python refused the request: an unknown class, bad syntax, a type the model has not learned. */
public class AxiomScoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AxiomScoreException(String message) {
    super(message);
  }

  AxiomScoreException(String message, Throwable cause) {
    super(message, cause);
  }
}
