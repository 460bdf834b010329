import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.ipc.RemoteException;

/**
 * RandomCalls URL SEEDS CALLS makes seeded random calls, and prints each with its result or its
 * exception's class. Two file systems that behave alike print the same.
 */
public class RandomCalls {
  static final int BLOCK = 2048;
  static final String[] USERS = {"ann", "bob"};

  final Random random;
  final Path top;
  final Map<String, DistributedFileSystem> clients;

  RandomCalls(int seed, Map<String, DistributedFileSystem> clients) {
    this.random = new Random(seed);
    this.top = new Path("/seed" + seed);
    this.clients = clients;
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new HdfsConfiguration();
    conf.setInt("dfs.blocksize", BLOCK);
    conf.setInt("dfs.replication", 1);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    Map<String, DistributedFileSystem> clients = new TreeMap<>();
    clients.put("super", (DistributedFileSystem) FileSystem.get(URI.create(args[0]), conf));
    for (String user : USERS) {
      clients.put(user, (DistributedFileSystem) FileSystem.get(URI.create(args[0]), conf, user));
    }
    for (int seed = 0; seed < Integer.parseInt(args[1]); seed++) {
      new RandomCalls(seed, clients).run(Integer.parseInt(args[2]));
    }
    System.exit(0);
  }

  void run(int calls) throws Exception {
    DistributedFileSystem root = clients.get("super");
    root.mkdirs(top);
    root.setPermission(top, new FsPermission((short) 0777));
    root.allowSnapshot(top);
    for (int i = 0; i < calls; i++) {
      call();
    }
    show("tree", () -> tree(root, top));
    show("summary", () -> root.getContentSummary(top).toString(true));
    show("snapshot", () -> root.createSnapshot(top, "s").toUri().getPath());
    for (int i = 0; i < calls / 5; i++) {
      call();
    }
    show("tree", () -> tree(root, top));
    show("tree of snapshot", () -> tree(root, new Path(top, ".snapshot/s")));
    show("diff " + top, () -> {
      // Hadoop also marks as modified what was set to the value that it had.
      return root.getSnapshotDiffReport(top, "s", "").getDiffList().stream().map(Object::toString).filter(entry -> !entry.startsWith("M"))
          .sorted().collect(Collectors.toList());
    });
  }

  void call() {
    String user = pick("super", "super", "ann", "ann", "bob");
    DistributedFileSystem fs = clients.get(user);
    Path path = path(), other = path();
    String call = user + " " + path + " ";
    byte[] data = new byte[pick(0, 1, 700, BLOCK, BLOCK + 513)];
    random.nextBytes(data);
    boolean flag = random.nextBoolean();
    FsPermission mode = new FsPermission(pick(0777, 01777, 01777, 0755, 0770, 0707, 0711, 0666).shortValue());
    String owner = pick("ann", "bob", null), group = pick("staff", "ops"), name = pick("user.a", "user.b", "trusted.c");
    String entries = pick("user:bob:rwx", "user:ann:r-x,group:ops:rw-", "mask::r-x", "default:user:bob:rwx", "default:group::rwx,other::--x",
        "user::rwx,group::r--,other::rwx", "user::rwx,user:bob:-wx,group::---,other::r-x,default:mask::rwx");
    List<AclEntry> acl = AclEntry.parseAclSpec(entries, true);
    String removed = pick("user:bob", "mask:", "group:ops,default:user:bob");

    switch (random.nextInt(26)) {
      case 0: case 1: case 2: show(call + "mkdirs " + mode, () -> fs.mkdirs(path, mode)); break;
      case 3: case 4: case 5: show(call + "create " + flag, () -> write(fs.create(path, flag), data)); break;
      case 6: show(call + "append", () -> write(fs.append(path), data)); break;
      case 7: show(call + "truncate " + data.length, () -> truncate(fs, path, data.length)); break;
      case 8: show(call + "concat " + other, done(() -> fs.concat(path, new Path[] {other}))); break;
      case 9: show(call + "rename " + other, () -> fs.rename(path, other)); break;
      case 10: show(call + "rename2 " + other + " " + flag, done(() -> fs.rename(path, other, flag ? Options.Rename.OVERWRITE : Options.Rename.NONE))); break;
      case 11: case 12: show(call + "delete " + flag, () -> fs.delete(path, flag)); break;
      case 13: show(call + "chmod " + mode, done(() -> fs.setPermission(path, mode))); break;
      case 14: show(call + "chown " + owner + ":" + group, done(() -> fs.setOwner(path, owner, group))); break;
      case 15: case 16: show(call + "modify-acl " + entries, done(() -> fs.modifyAclEntries(path, acl))); break;
      case 17: show(call + "set-acl " + entries, done(() -> fs.setAcl(path, acl))); break;
      case 18: show(call + "remove-entries " + removed, done(() -> fs.removeAclEntries(path, AclEntry.parseAclSpec(removed, false)))); break;
      case 19: show(call + "remove-acl " + flag, done(flag ? () -> fs.removeAcl(path) : () -> fs.removeDefaultAcl(path))); break;
      case 20: show(call + "xattr " + name + " " + flag, done(flag ? () -> fs.setXAttr(path, name, new byte[] {1}) : () -> fs.removeXAttr(path, name))); break;
      case 21: show(call + "access " + mode.getGroupAction(), done(() -> fs.access(path, mode.getGroupAction().or(FsAction.READ)))); break;
      case 22: show(call + "set-times", done(() -> fs.setTimes(path, 1000, 2000))); break;
      case 23: show(call + "list", () -> fs.listStatus(path).length); break;
      case 24: show(call + "read", () -> read(fs, path)); break;
      default: show(call + "describe", () -> describe(fs, fs.getFileStatus(path)));
    }
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  Path path() {
    return new Path(top, pick("", "", "d/", "d/", "e/", "d/e/") + pick("a", "b", "d", "e"));
  }

  interface Action {
    void run() throws IOException;
  }

  static Callable<Object> done(Action action) {
    return () -> {
      action.run();
      return "done";
    };
  }

  static void show(String call, Callable<Object> action) {
    Object result;
    try {
      result = action.call();
    } catch (Exception e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      String name = cause instanceof RemoteException ? ((RemoteException) cause).getClassName() : cause.getClass().getName();
      result = name.substring(name.lastIndexOf('.') + 1);
    }
    System.out.println(call + " => " + result);
  }

  static Object write(FSDataOutputStream out, byte[] data) throws IOException {
    out.write(data);
    out.close();
    return out.getPos();
  }

  /** Hadoop 2.6 has no truncate to compile against. */
  static Object truncate(DistributedFileSystem fs, Path path, long length) throws Exception {
    Object atOnce = fs.getClass().getMethod("truncate", Path.class, long.class).invoke(fs, path, length);
    while (!fs.isFileClosed(path)) {
      Thread.sleep(20);
    }
    return atOnce;
  }

  static String read(FileSystem fs, Path path) throws IOException {
    CRC32 crc = new CRC32();
    try (InputStream in = fs.open(path)) {
      for (int b; (b = in.read()) >= 0; ) {
        crc.update(b);
      }
    }
    return Long.toHexString(crc.getValue());
  }

  static String describe(FileSystem fs, FileStatus s) throws IOException {
    List<String> xattrs = new ArrayList<>(fs.getXAttrs(s.getPath()).keySet());
    Collections.sort(xattrs);
    return Arrays.asList(s.getPath().toUri().getPath(), s.isDirectory(), s.getPermission(), s.getOwner(), s.getGroup(), s.getLen(),
        s.getReplication(), s.getModificationTime() == 1000, fs.getAclStatus(s.getPath()).getEntries(), xattrs).toString();
  }

  static String tree(FileSystem fs, Path dir) throws IOException {
    StringBuilder text = new StringBuilder();
    for (FileStatus s : fs.listStatus(dir)) {
      text.append("\n  ").append(describe(fs, s));
      text.append(s.isDirectory() ? tree(fs, s.getPath()) : " " + read(fs, s.getPath()) + (s.getLen() > 0 ? " " + fs.getFileChecksum(s.getPath()) : ""));
    }
    return text.toString();
  }
}
