import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.*;

/** Says what Hadoop makes of a value. A dash stands for something that its class does not define. */
class Describe {
  private Writable previous;

  /** Returns the bytes in hex, hashCode, the sign of compareTo with the previous value, and toString in hex. */
  @SuppressWarnings("unchecked")
  String next(Writable value) throws Exception {
    String order = "-";
    if (value instanceof Comparable && previous != null && previous.getClass() == value.getClass()) {
      order = "" + Integer.signum(((Comparable<Object>) value).compareTo(previous));
    }
    previous = value;
    DataOutputBuffer out = new DataOutputBuffer();
    value.write(out);
    return String.join("\t",
        hex(out.getData(), out.getLength()),
        defines(value, "hashCode") ? "" + value.hashCode() : "-",
        order,
        defines(value, "toString") ? hex(value.toString()) : "-");
  }

  private static boolean defines(Object value, String method) throws Exception {
    return value.getClass().getMethod(method).getDeclaringClass() != Object.class;
  }

  static String hex(String s) {
    byte[] bytes = s.getBytes(StandardCharsets.UTF_8);
    return hex(bytes, bytes.length);
  }

  static String hex(byte[] bytes, int length) {
    StringBuilder s = new StringBuilder();
    for (int i = 0; i < length; i++) {
      s.append(Character.forDigit(bytes[i] >> 4 & 15, 16)).append(Character.forDigit(bytes[i] & 15, 16));
    }
    return s.toString();
  }
}
