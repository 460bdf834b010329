import java.io.IOException;
import org.apache.hadoop.io.Text;

/** Reads a line's fields in place, and builds lines, without decoding or allocating. */
final class Fields {
  byte[] bytes;
  int start, end;
  private int length;

  void reset(Text line) {
    bytes = line.getBytes();
    length = line.getLength();
    end = 0;
  }

  /** Moves start and end to the next field. */
  Fields next() throws IOException {
    for (start = end; start < length && isBlank(bytes[start]); ) start++;
    for (end = start; end < length && !isBlank(bytes[end]); ) end++;
    if (start == end) throw new IOException("a field is missing");
    return this;
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }

  void copyTo(Text text) {
    text.set(bytes, start, end - start);
  }

  long number() throws IOException {
    return number(start, end);
  }

  long number(int from, int to) throws IOException {
    if (bytes[from] == '-') return -number(from + 1, to);
    long n = 0;
    for (int i = from; i < to; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) throw new IOException("not a number");
      n = n * 10 + digit;
    }
    return n;
  }

  private final byte[] digits = new byte[21];

  /** Appends a tab and a number that is not negative. */
  void append(Text line, long n) {
    int at = digits.length;
    do {
      digits[--at] = (byte) ('0' + n % 10);
    } while ((n /= 10) > 0);
    digits[--at] = '\t';
    line.append(digits, at, digits.length - at);
  }
}
