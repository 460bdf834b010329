import org.apache.hadoop.io.*;

public class TextArray extends ArrayWritable {
  public TextArray() { super(Text.class); }
}
