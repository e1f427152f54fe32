package io.poolscope.dump;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A gzipped file as far as it goes. Where it was cut short or damaged, it ends. */
final class Gunzipped extends GZIPInputStream {
  boolean brokeOff;

  Gunzipped(InputStream in) throws IOException {
    super(in, 1 << 16);
  }

  @Override
  public int read(byte[] target, int offset, int most) throws IOException {
    try {
      return brokeOff ? -1 : super.read(target, offset, most);
    } catch (EOFException | ZipException damaged) {
      brokeOff = true;
      return -1;
    }
  }
}
