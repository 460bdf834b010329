import java.io.PrintWriter;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.*;

/**
 * WriteFiles DIR small|large CODEC... writes the same records in each layout, as a SequenceFile and
 * as a MapFile, and files that are hard to print. The .txt files hold what Hadoop makes of them.
 */
public class WriteFiles {
  static final Configuration conf = Files.conf();
  static String dir;
  static boolean large;

  interface Sink { void append(Text key, Text value) throws Exception; }

  static void records(Sink sink) throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < (large ? 400 : 60); i++) {
      StringBuilder value = new StringBuilder(i % 10 == 9 ? "" : i + " \u4e16\u754c");
      int size = large && i == 100 ? 700000 : i % 10 == 9 ? 0 : random.nextInt(150);
      while (value.length() < size) value.append(' ').append(random.nextInt(large ? 1 << 30 : 20));
      sink.append(new Text(String.format("key-%04d", i)), new Text(value.toString()));
    }
  }

  static SequenceFile.Writer create(String name, Class<?> keys, Class<?> values, SequenceFile.Writer.Option compression) throws Exception {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    metadata.set(new Text("made by"), new Text("Hadoop"));
    return SequenceFile.createWriter(conf, SequenceFile.Writer.file(new Path(dir, name)), compression,
        SequenceFile.Writer.keyClass(keys), SequenceFile.Writer.valueClass(values), SequenceFile.Writer.metadata(metadata));
  }

  static void write(String name, SequenceFile.Writer.Option compression) throws Exception {
    try (SequenceFile.Writer writer = create(name + ".seq", Text.class, Text.class, compression)) {
      records((key, value) -> {
        if (key.toString().endsWith("5")) writer.sync();
        writer.append(key, value);
      });
    }
  }

  public static void main(String[] args) throws Exception {
    dir = args[0];
    large = args[1].equals("large");
    conf.setInt("io.seqfile.compress.blocksize", large ? 1000000 : 600);
    write("none", SequenceFile.Writer.compression(CompressionType.NONE));
    for (int i = 2; i < args.length; i++) {
      CompressionCodec codec = new CompressionCodecFactory(conf).getCodecByName(args[i]);
      write("record-" + args[i], SequenceFile.Writer.compression(CompressionType.RECORD, codec));
      write("block-" + args[i], SequenceFile.Writer.compression(CompressionType.BLOCK, codec));
    }
    Files.text(dir + "/none.seq", dir + "/records.txt");
    conf.setInt("io.seqfile.compress.blocksize", 600);
    conf.setInt("io.map.index.interval", 4);
    for (CompressionType type : CompressionType.values()) {
      try (MapFile.Writer writer = new MapFile.Writer(conf, new Path(dir, "map-" + type.name().toLowerCase()),
          MapFile.Writer.keyClass(Text.class), MapFile.Writer.valueClass(Text.class), MapFile.Writer.compression(type))) {
        records(writer::append);
      }
    }
    try (PrintWriter out = new PrintWriter(dir + "/splits.txt")) {
      for (String name : new String[] {"none.seq", "record-default.seq", "block-default.seq"}) {
        for (long size : large ? new long[] {9973} : new long[] {1, 250, 1000}) {
          out.print(name + " " + size + Files.splits(dir + "/" + name, size) + "\n");
        }
      }
    }
    malformed();
    maps();
  }

  /** Writes Text made of the bytes at which UTF-8's rules change. */
  static void malformed() throws Exception {
    int[] edges = {0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5, 0xff};
    Random random = new Random(2);
    try (SequenceFile.Writer writer = create("malformed.seq", Text.class, NullWritable.class, SequenceFile.Writer.compression(CompressionType.BLOCK))) {
      for (int i = 0; i < (large ? 200000 : 1000); i++) {
        byte[] bytes = new byte[1 + random.nextInt(5)];
        for (int j = 0; j < bytes.length; j++) bytes[j] = (byte) edges[random.nextInt(edges.length)];
        writer.append(new Text(bytes), NullWritable.get());
      }
    }
    Files.text(dir + "/malformed.seq", dir + "/malformed.txt");
  }

  /** Writes maps that grow and shrink, since the order in which one prints depends on those before it. */
  static void maps() throws Exception {
    Random random = new Random(3);
    try (SequenceFile.Writer writer = create("maps.seq", IntWritable.class, MapWritable.class, SequenceFile.Writer.compression(CompressionType.NONE))) {
      MapWritable map = new MapWritable(), inner = new MapWritable();
      inner.put(new VLongWritable(1), new BytesWritable(new byte[] {0, -1}));
      map.put(new Text("inner"), inner);
      map.put(new Text("n"), new DoubleWritable(1.5));
      writer.append(new IntWritable(0), map);
      for (int i = 1; i < (large ? 300 : 12); i++) {
        map = new MapWritable();
        for (int n = random.nextInt(4 + i * 3); n > 0; n--) map.put(new Text("k" + random.nextInt(100000)), new IntWritable(n));
        writer.append(new IntWritable(i), map);
      }
    }
    Files.text(dir + "/maps.seq", dir + "/maps.txt");
  }
}
