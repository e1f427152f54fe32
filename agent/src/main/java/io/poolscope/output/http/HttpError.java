package io.poolscope.output.http;

/** Ends a request with a status, and a message that gives the cause and the remedy. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  public HttpError(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }
}
