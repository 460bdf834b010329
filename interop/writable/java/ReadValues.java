import java.io.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.util.ReflectionUtils;

/** Reads values from standard input, each after its class name and length, and describes them. */
public class ReadValues {
  public static void main(String[] args) throws Exception {
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    Describe describe = new Describe();
    try (PrintWriter out = new PrintWriter(System.out)) {
      for (String name; !(name = in.readUTF()).isEmpty(); ) {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        DataInputStream data = new DataInputStream(new ByteArrayInputStream(bytes));
        Writable value = (Writable) ReflectionUtils.newInstance(Class.forName(name), null);
        value.readFields(data);
        if (data.available() > 0) throw new IOException(name + " left bytes unread");
        out.println(describe.next(value));
      }
    }
  }
}
