import java.io.*;
import org.apache.hadoop.io.*;

/** A string stored with writeUTF. The Go tests declare it as a hand-written Writable. */
public class Note implements Writable {
  String text;

  @Override public void write(DataOutput out) throws IOException { out.writeUTF(text); }

  @Override public void readFields(DataInput in) throws IOException { text = in.readUTF(); }

  @Override public String toString() { return text; }
}
