import java.util.*;
import org.apache.hadoop.io.*;

/** Prints the golden values: a kind, a literal from which Go builds the same value, and its description. */
@SuppressWarnings({"deprecation", "unchecked", "rawtypes"})
public class WriteValues {
  static final Describe describe = new Describe();

  static void show(String kind, Object literal, Writable value) throws Exception {
    System.out.println(kind + "\t" + literal + "\t" + describe.next(value));
  }

  public static void main(String[] args) throws Exception {
    integers();
    floats();
    strings();
    arrays();
    maps();
    show("null", "{}", NullWritable.get());
    show("null", "{}", NullWritable.get());
    for (int i = 0; i < 8; i++) {
      Employee e = new Employee();
      e.name.set(i < 5 ? "ann" : "anna");
      e.salary = (i / 2 % 2 + 1) * 3000000000L;
      e.id = 100 * (3 - i);
      show("employee", "{\"Name\":\"" + e.name + "\",\"Salary\":" + e.salary + ",\"ID\":" + e.id + "}", e);
    }
  }

  static void integers() throws Exception {
    List<Long> all = new ArrayList<>(Arrays.asList(0L, 0L, 1L, -1L, -112L, -113L, 12195L));
    for (int bits : new int[] {7, 8, 15, 16, 24, 31, 32, 40, 48, 56, 63}) {
      Collections.addAll(all, (1L << bits) - 1, 1L << bits, -(1L << bits), -(1L << bits) - 1);
    }
    for (boolean v : new boolean[] {false, true, true, false}) show("boolean", v, new BooleanWritable(v));
    for (long v : all) if (v == (byte) v) show("byte", v, new ByteWritable((byte) v));
    for (long v : all) if (v == (short) v) show("short", v, new ShortWritable((short) v));
    for (long v : all) if (v == (int) v) show("int", v, new IntWritable((int) v));
    for (long v : all) if (v == (int) v) show("vint", v, new VIntWritable((int) v));
    for (long v : all) show("long", v, new LongWritable(v));
    for (long v : all) show("vlong", v, new VLongWritable(v));
  }

  static void floats() throws Exception {
    double[] all = {0.0, -0.0, 0.0, Double.NaN, Double.NaN, 1 / 0.0, -1 / 0.0, 1, -1.5, 0.1, 0.1 + 0.2, 1 / 3.0, 100, 9999999, 1e7,
        12345678.9, 1e-3, 2e-3, 9.999e-4, 1e-4, 1e21, 1e22, 1e23, 2e23, 8.41e21, 2.82879384806159e17, 1.0e-5, 0x1p-44, 0x1p62, 0x1p63,
        0x1p70, 3.0e10, 1.1e9, 1e100, 1e-322, 2.2e-44, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, Double.MIN_VALUE,
        2 * Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE};
    for (double v : all) show("double", Double.toHexString(v), new DoubleWritable(v));
    for (double v : all) show("float", Float.toHexString((float) v), new FloatWritable((float) v));
  }

  static void strings() throws Exception {
    String[] all = {"", "", "a", "ab", "a\0", "a\0b", "\u00e9", "\u738b\u4e94", "\uffff", "\ud83c\udf27", "tab\tand\nline",
        String.join("", Collections.nCopies(127, "x")), String.join("", Collections.nCopies(128, "x"))};
    for (String s : all) show("text", Describe.hex(s), new Text(s));
    for (String s : all) show("bytes", Describe.hex(s), new BytesWritable(s.getBytes("UTF-8")));
    for (String s : all) show("utf8", Describe.hex(s), new UTF8(s));
    for (String s : all) show("md5", Describe.hex(s), MD5Hash.digest(s.getBytes("UTF-8")));
    for (String s : all) {
      Note note = new Note();
      note.text = s;
      show("note", Describe.hex(s), note);
    }
  }

  static void arrays() throws Exception {
    show("texts", "[]", new ArrayWritable(Text.class, new Writable[0]));
    show("texts", "[\"a\",\"\"]", new ArrayWritable(Text.class, new Writable[] {new Text("a"), new Text()}));
    show("booleans", "[true,false]", new ArrayPrimitiveWritable(new boolean[] {true, false}));
    show("int8s", "[1,-2]", new ArrayPrimitiveWritable(new byte[] {1, -2}));
    show("chars", "[97,65535]", new ArrayPrimitiveWritable(new char[] {'a', 65535}));
    show("shorts", "[1,-2]", new ArrayPrimitiveWritable(new short[] {1, -2}));
    show("ints", "[]", new ArrayPrimitiveWritable(new int[0]));
    show("ints", "[1,-2]", new ArrayPrimitiveWritable(new int[] {1, -2}));
    show("longs", "[1,-2]", new ArrayPrimitiveWritable(new long[] {1, -2}));
    show("floats", "[1.5,-2]", new ArrayPrimitiveWritable(new float[] {1.5f, -2}));
    show("doubles", "[1.5,-2]", new ArrayPrimitiveWritable(new double[] {1.5, -2}));
  }

  static void maps() throws Exception {
    for (int size : new int[] {0, 1, 12, 13, 30}) {
      MapWritable map = new MapWritable();
      SortedMapWritable sorted = new SortedMapWritable();
      for (int i = 0; i < size; i++) sorted.put(new Text("k" + i * 7), new DoubleWritable(i));
      map.putAll(sorted);
      String literal = "{";
      for (int i = 0; i < size; i++) literal += (i > 0 ? "," : "") + "\"k" + i * 7 + "\":" + i;
      show("map", literal + "}", map);
      show("sortedmap", literal + "}", sorted);
    }
    MapWritable inner = new MapWritable(), mixed = new MapWritable();
    inner.put(new Text("x"), new IntWritable(1));
    mixed.put(new IntWritable(1), new ShortWritable((short) 2));
    mixed.put(new LongWritable(3), inner);
    mixed.put(new VIntWritable(4), NullWritable.get());
    show("mixedmap", "", mixed);
  }
}
