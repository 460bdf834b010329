import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Runs one tab-separated request for each line of input, and answers with its nanoseconds and a result. */
public class Peer {
  static final Configuration conf = new Configuration();
  static final List<Text> values = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    // Hadoop's best settings: no checksum files, and a buffer far above its default of 4 KiB.
    conf.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    conf.setInt("io.file.buffer.size", 128 << 10);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = requests.readLine()) != null; ) {
      long start = System.nanoTime();
      long result = run(line.split("\t"));
      System.out.println(System.nanoTime() - start + " " + result);
    }
  }

  static long run(String[] a) throws Exception {
    switch (a[0]) {
      case "load": return load(a[1]);
      case "read": return read(a[1]);
      case "digest": return digest(a[1]);
      case "write": return write(a[1], a[2], a[3]);
      case "convert": return convert(a[4], a[1], a[2], a[3]);
      default: throw new IllegalArgumentException(a[0]);
    }
  }

  static SequenceFile.Reader open(String file) throws Exception {
    return new SequenceFile.Reader(conf, SequenceFile.Reader.file(new Path(file)));
  }

  static SequenceFile.Writer create(String file, String type, String codec) throws Exception {
    return SequenceFile.createWriter(conf, SequenceFile.Writer.file(new Path(file)),
        SequenceFile.Writer.keyClass(LongWritable.class), SequenceFile.Writer.valueClass(Text.class),
        SequenceFile.Writer.compression(SequenceFile.CompressionType.valueOf(type.toUpperCase()),
            type.equals("none") ? null : new CompressionCodecFactory(conf).getCodecByName(codec)));
  }

  static long load(String file) throws Exception {
    values.clear();
    try (SequenceFile.Reader reader = open(file)) {
      for (Text value = new Text(); reader.next(new LongWritable(), value); ) values.add(new Text(value));
    }
    System.gc();
    return values.size();
  }

  static long read(String file) throws Exception {
    long sum = 0;
    LongWritable key = new LongWritable();
    Text value = new Text();
    try (SequenceFile.Reader reader = open(file)) {
      while (reader.next(key, value)) sum += key.get() + (value.getBytes()[value.getLength() - 1] & 0xff);
    }
    return sum;
  }

  static long digest(String file) throws Exception {
    CRC32 crc = new CRC32();
    long keys = 0;
    LongWritable key = new LongWritable();
    Text value = new Text();
    try (SequenceFile.Reader reader = open(file)) {
      while (reader.next(key, value)) {
        keys = 31 * keys + key.get();
        crc.update(value.getBytes(), 0, value.getLength());
      }
    }
    return keys + crc.getValue();
  }

  static long write(String file, String type, String codec) throws Exception {
    LongWritable key = new LongWritable();
    try (SequenceFile.Writer writer = create(file, type, codec)) {
      for (Text value : values) {
        writer.append(key, value);
        key.set(key.get() + 1);
      }
    }
    return 0;
  }

  /** Copies raw records where Hadoop allows it. Its record compression takes only values that are compressed already. */
  static long convert(String from, String to, String type, String codec) throws Exception {
    try (SequenceFile.Reader reader = open(from); SequenceFile.Writer writer = create(to, type, codec)) {
      if (type.equals("record")) {
        LongWritable key = new LongWritable();
        for (Text value = new Text(); reader.next(key, value); ) writer.append(key, value);
        return 0;
      }
      SequenceFile.ValueBytes value = reader.createValueBytes();
      for (DataOutputBuffer key = new DataOutputBuffer(); reader.nextRaw(key, value) >= 0; key.reset()) {
        writer.appendRaw(key.getData(), 0, key.getLength(), value);
      }
    }
    return 0;
  }
}
