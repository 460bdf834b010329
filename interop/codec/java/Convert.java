import java.io.*;
import java.nio.file.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.*;

/**
 * Takes triples of a way, an input and an output, with the codec chosen by suffix. The way is "read"
 * to decompress, or to compress, the number of bytes in each write.
 */
public class Convert {
  public static void main(String[] args) throws IOException {
    CompressionCodecFactory codecs = new CompressionCodecFactory(new Configuration());
    for (int i = 0; i < args.length; i += 3) {
      boolean reading = args[i].equals("read");
      CompressionCodec codec = codecs.getCodec(new org.apache.hadoop.fs.Path(args[i + (reading ? 1 : 2)]));
      OutputStream file = new BufferedOutputStream(new FileOutputStream(args[i + 2]));
      if (reading) {
        IOUtils.copyBytes(codec.createInputStream(new FileInputStream(args[i + 1])), file, 4096, true);
        continue;
      }
      byte[] data = Files.readAllBytes(Paths.get(args[i + 1]));
      int step = Integer.parseInt(args[i]);
      try (OutputStream out = codec.createOutputStream(file)) {
        for (int at = 0; at < data.length; at += step) {
          out.write(data, at, Math.min(step, data.length - at));
        }
      }
    }
  }
}
