import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.tools.DFSHAAdmin;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.ToolRunner;

/**
 * Uses HDFS while things fail. It reads the name of a scenario, asks for each fault with a line of
 * output and waits for a line in reply, and ends the scenario with "ok" or "failed ...".
 */
public class Faults {
  static final int BLOCK = 1 << 20;
  static final byte[] DATA = new byte[2 * BLOCK + 12345];
  static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));

  final Path file;
  final DistributedFileSystem fs;

  Faults(String name) throws IOException {
    file = new Path("/" + name.replace(' ', '-'));
    fs = client();
  }

  public static void main(String[] args) throws Exception {
    new Random(1).nextBytes(DATA);
    for (String line; (line = IN.readLine()) != null; ) {
      try {
        Faults faults = new Faults(line);
        faults.run(line.split(" "));
        System.out.println("ok");
      } catch (Exception e) {
        e.printStackTrace();
        System.out.println("failed " + e.toString().replace('\n', ' '));
      }
    }
    System.exit(0);
  }

  static DistributedFileSystem client(String... settings) throws IOException {
    Configuration conf = new HdfsConfiguration();
    for (int i = 0; i < settings.length; i += 2) {
      conf.set(settings[i], settings[i + 1]);
    }
    return (DistributedFileSystem) FileSystem.newInstance(conf);
  }

  void run(String[] words) throws Exception {
    switch (words[0]) {
      case "mid-block": midBlock(words[1], Integer.parseInt(words[2])); break;
      case "streaming": streaming(Integer.parseInt(words[1])); break;
      case "before-write": beforeWrite(); break;
      case "before-append": beforeAppend(); break;
      case "corrupt": corrupt(); break;
      case "mid-upload": midUpload(words[1]); break;
      case "lost-replies": lostReplies(); break;
      case "lease": lease(); break;
      case "checksum": checksum(words[1], words[2]); break;
      case "haadmin": haAdmin(); break;
      case "reports": reports(); break;
      default: throw new IllegalArgumentException(words[0]);
    }
  }

  /** A node of the pipeline fails after a flush. The client must replace it. */
  void midBlock(String fault, int position) throws Exception {
    FSDataOutputStream out = fs.create(file);
    int half = BLOCK + BLOCK / 2 + 77;
    out.write(DATA, 0, half);
    out.hflush();
    String victim = pipeline(out)[position].getXferAddr();
    ask(fault + " " + victim);
    out.write(DATA, half, 1000);
    out.hsync();
    DatanodeInfo[] mended = pipeline(out);
    require(mended.length == 3 && !Arrays.toString(mended).contains(victim), "pipeline " + Arrays.toString(mended));
    ask("crash " + victim); // or the next block would wait for a hung node again
    out.write(DATA, half + 1000, DATA.length - half - 1000);
    out.close();
    expect(DATA.length);
  }

  /** A node fails while packets are in flight. */
  void streaming(int position) throws Exception {
    FSDataOutputStream out = fs.create(file);
    out.write(DATA, 0, 1);
    out.hflush();
    String victim = pipeline(out)[position].getXferAddr();
    out.write(DATA, 1, BLOCK / 2);
    System.out.println("stop " + victim);
    out.write(DATA, 1 + BLOCK / 2, DATA.length - 1 - BLOCK / 2);
    IN.readLine();
    out.close();
    expect(DATA.length);
  }

  void beforeWrite() throws Exception {
    ask("crash " + fs.getDataNodeStats()[0].getXferAddr());
    write(fs.create(file), 0, DATA.length);
    expect(DATA.length);
  }

  void beforeAppend() throws Exception {
    write(fs.create(file), 0, 700);
    ask("crash " + replicas()[1]);
    write(fs.append(file), 700, DATA.length);
    expect(DATA.length);
  }

  /** The reader finds a bad replica and reports it; then the others go, to show that it was replaced. */
  void corrupt() throws Exception {
    write(fs.create(file), 0, 5000);
    String[] before = replicas();
    ask("corrupt " + before[0] + " " + file);
    expect(5000);
    ask("settle");
    require(replicas().length == 3 && !Arrays.asList(replicas()).contains(before[0]), "replicas " + Arrays.toString(replicas()));
    ask("crash " + before[1]);
    ask("crash " + before[2]);
    expect(5000);
  }

  void midUpload(String fault) throws Exception {
    FSDataOutputStream out = fs.create(file);
    for (int offset = 0; offset < DATA.length; offset += BLOCK) {
      out.write(DATA, offset, Math.min(BLOCK, DATA.length - offset));
      out.hsync();
      ask(fault);
    }
    out.close();
    expect(DATA.length);
  }

  /** Each call is run, loses its reply and is retried, and must still seem to have run once. */
  void lostReplies() throws Exception {
    for (String method : "create addBlock complete append updatePipeline rename delete".split(" ")) {
      ask("lose-reply " + method);
    }
    Path draft = file.suffix(".draft");
    write(fs.create(draft, false), 0, 700);
    write(fs.append(draft), 700, DATA.length);
    require(fs.rename(draft, file), "rename answered false");
    expect(DATA.length);
    require(fs.delete(file, false), "delete answered false");
  }

  /** Another client sees what was flushed, takes the file, and shuts the first writer out. */
  void lease() throws Exception {
    FSDataOutputStream stalled = client().create(file);
    stalled.write(DATA, 0, BLOCK + 700);
    stalled.hflush();
    expect(BLOCK + 700);
    refused("AlreadyBeingCreatedException", () -> fs.append(file));
    require(fs.recoverLease(file) && fs.getFileStatus(file).getLen() == BLOCK + 700, "recovery lost bytes");
    refused("Exception", () -> {
      stalled.write(new byte[100]);
      stalled.close();
      return null;
    });
    write(fs.append(file), BLOCK + 700, DATA.length);
    expect(DATA.length);
  }

  /** A client with one checksum type appends to a block of another. */
  void checksum(String first, String second) throws Exception {
    FSDataOutputStream out = client("dfs.checksum.type", first).create(file);
    for (int offset = 0; offset < 1500; offset += 100) {
      out.write(DATA, offset, 100);
      out.hflush();
    }
    out.close();
    write(client("dfs.checksum.type", second).append(file), 1500, BLOCK / 2);
    expect(BLOCK / 2);
    String algorithm = fs.getFileChecksum(file).getAlgorithmName();
    require(algorithm.endsWith("512" + first), "algorithm " + algorithm);
  }

  void haAdmin() throws Exception {
    require(haAdmin("-transitionToStandby nn0", "-transitionToStandby nn1", "-transitionToActive nn1", "-checkHealth nn1",
        "-getServiceState nn0", "-getServiceState nn1").matches("standby\\s+active\\s+"), "the states are wrong");
    write(fs.create(file), 0, 700);
    expect(700);
  }

  static String haAdmin(String... commands) throws Exception {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true));
    try {
      for (String command : commands) {
        require(ToolRunner.run(new DFSHAAdmin(), command.split(" ")) == 0, command);
      }
    } finally {
      System.setOut(console);
    }
    return printed.toString();
  }

  /** What the NameNode says of snapshots, and of a file that has lost its only replica. */
  void reports() throws Exception {
    Path lost = new Path(file, "lost");
    write(fs.create(lost, (short) 1), 0, 700);
    fs.allowSnapshot(file);
    require(fs.getSnapshottableDirListing()[0].getFullPath().equals(file), "the snapshottable directory is not listed");
    ask("stop " + fs.getFileBlockLocations(lost, 0, 1)[0].getNames()[0]);
    RemoteIterator<Path> corrupt = fs.listCorruptFileBlocks(file);
    require(corrupt.next().equals(lost) && !corrupt.hasNext() && fs.getMissingBlocksCount() == 1, "the missing block is not reported");
  }

  static DatanodeInfo[] pipeline(FSDataOutputStream out) throws Exception {
    Object stream = ((HdfsDataOutputStream) out).getWrappedStream();
    java.lang.reflect.Method method = stream.getClass().getDeclaredMethod("getPipeline");
    method.setAccessible(true);
    return (DatanodeInfo[]) method.invoke(stream);
  }

  String[] replicas() throws IOException {
    return fs.getFileBlockLocations(file, 0, 1)[0].getNames();
  }

  static void write(FSDataOutputStream out, int from, int to) throws IOException {
    out.write(DATA, from, to - from);
    out.close();
  }

  void expect(int length) throws IOException {
    ByteArrayOutputStream got = new ByteArrayOutputStream();
    try (InputStream in = fs.open(file)) {
      IOUtils.copyBytes(in, got, 1 << 16);
    }
    require(Arrays.equals(got.toByteArray(), Arrays.copyOf(DATA, length)), "read " + got.size() + " bytes that are not the " + length + " written");
  }

  static void refused(String exception, java.util.concurrent.Callable<Object> action) {
    try {
      action.call();
    } catch (Exception e) {
      require(e.toString().contains(exception), "wanted " + exception + ", got " + e);
      return;
    }
    require(false, "wanted " + exception);
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }

  static void ask(String fault) throws IOException {
    System.out.println(fault);
    IN.readLine();
  }
}
