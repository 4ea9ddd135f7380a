package org.axiomscore;

/** Python is missing, of another version, dead or too slow. The request itself may be sound. */
public final class GatewayException extends AxiomScoreException {
  private static final long serialVersionUID = 1L;

  GatewayException(String message) {
    super(message);
  }

  GatewayException(String message, Throwable cause) {
    super(message, cause);
  }
}
