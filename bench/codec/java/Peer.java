import java.io.*;
import java.nio.file.*;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.compress.*;

/**
 * Compresses a file in records and decompresses it again, in memory, as SequenceFile does. Takes the
 * codec's class, the record size, the number of timed rounds, the input, and an output for the
 * compressed records, each after its length.
 */
public class Peer {
  static final int WRITE_SIZE = 64 << 10;

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("io.file.buffer.size", WRITE_SIZE);
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodecByClassName(args[0]);
    int recordSize = Integer.parseInt(args[1]);
    byte[] data = Files.readAllBytes(Paths.get(args[3]));
    byte[] back = new byte[data.length];
    int[] ends = new int[data.length / recordSize + 1];

    DataOutputBuffer compressed = new DataOutputBuffer(2 * data.length);
    CompressionOutputStream out = codec.createOutputStream(compressed, codec.createCompressor());
    DataInputBuffer source = new DataInputBuffer();
    CompressionInputStream in = codec.createInputStream(source, codec.createDecompressor());
    long warm = System.nanoTime() + 1_500_000_000L;
    for (int rounds = Integer.parseInt(args[2]); rounds > 0; ) {
      long start = System.nanoTime();
      compressed.reset();
      for (int i = 1; i < ends.length; i++) {
        out.resetState();
        for (int at = 0; at < recordSize; at += WRITE_SIZE) {
          out.write(data, (i - 1) * recordSize + at, Math.min(WRITE_SIZE, recordSize - at));
        }
        out.finish();
        ends[i] = compressed.getLength();
      }
      long written = System.nanoTime();
      for (int i = 1; i < ends.length; i++) {
        source.reset(compressed.getData(), ends[i - 1], ends[i] - ends[i - 1]);
        in.resetState();
        IOUtils.readFully(in, back, (i - 1) * recordSize, recordSize);
      }
      long read = System.nanoTime();
      if (start > warm) {
        System.out.println("time write " + (written - start) + "\ntime read " + (read - written));
        rounds--;
      }
    }
    if (!Arrays.equals(data, back)) {
      throw new IOException("the data came back changed");
    }
    try (DataOutputStream file = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(args[4])))) {
      for (int i = 1; i < ends.length; i++) {
        file.writeInt(ends[i] - ends[i - 1]);
        file.write(compressed.getData(), ends[i - 1], ends[i] - ends[i - 1]);
      }
    }
  }
}
