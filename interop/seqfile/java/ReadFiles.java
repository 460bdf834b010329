import java.io.File;
import java.io.PrintWriter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;

/**
 * ReadFiles SPLITSIZE PATH... saves what Hadoop makes of each path. A SequenceFile gives PATH.txt and
 * PATH.splits. A MapFile gives PATH.txt, by looking up each of its keys, last first.
 */
public class ReadFiles {
  public static void main(String[] args) throws Exception {
    for (int i = 1; i < args.length; i++) {
      if (new File(args[i]).isDirectory()) {
        lookUp(args[i]);
        continue;
      }
      Files.text(args[i], args[i] + ".txt");
      try (PrintWriter out = new PrintWriter(args[i] + ".splits")) {
        out.print(Files.splits(args[i], Long.parseLong(args[0])));
      }
    }
  }

  static void lookUp(String dir) throws Exception {
    try (MapFile.Reader reader = new MapFile.Reader(new Path(dir), Files.conf());
        PrintWriter out = new PrintWriter(dir + ".txt", "UTF-8")) {
      IntWritable last = new IntWritable();
      reader.finalKey(last);
      String[] lines = new String[last.get() + 1];
      for (int key = last.get(); key >= 0; key--) lines[key] = key + "\t" + reader.get(new IntWritable(key), new Text()) + "\n";
      for (String line : lines) out.print(line);
    }
  }
}
