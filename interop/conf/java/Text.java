import java.nio.charset.StandardCharsets;

class Text {
  /** Writes each UTF-8 byte that is not printable ASCII as %XX. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      escaped.append(b < ' ' || b > '~' || b == '%' ? String.format("%%%02X", b) : (char) b);
    }
    return escaped.toString();
  }
}
