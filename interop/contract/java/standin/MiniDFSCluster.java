package org.apache.hadoop.hdfs;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.hdfs.server.namenode.NameNode;

/**
 * Takes the place of Hadoop's MiniDFSCluster on the classpath, and starts `gohadoop cluster`
 * instead. Hadoop's compiled tests then run against gohadoop unchanged.
 *
 * <p>The system property gohadoop.command names the executable. With gohadoop.durable=true the
 * cluster keeps its files in a folder, and so can be restarted.
 */
public class MiniDFSCluster implements AutoCloseable {
  /** Tests give these users their groups inside the JVM, where the cluster cannot see them. */
  private static final String TEST_USERS = "super=supergroup;bob=groupY,groupZ;barUser=bar";

  private static String storage;

  private final Configuration conf;
  private final List<String> command = new ArrayList<>();
  private final URI uri;
  private Process process;

  public static class Builder {
    private final Configuration conf;
    private int dataNodes = 1;
    private boolean format = true;

    public Builder(Configuration conf) {
      this.conf = conf;
    }

    public Builder(Configuration conf, File unusedFolder) {
      this(conf);
    }

    public Builder numDataNodes(int count) {
      dataNodes = count;
      return this;
    }

    public Builder format(boolean format) {
      this.format = format;
      return this;
    }

    public MiniDFSCluster build() throws IOException {
      return new MiniDFSCluster(this);
    }
  }

  private MiniDFSCluster(Builder builder) throws IOException {
    conf = builder.conf;
    int dataNodes = Math.max(1, builder.dataNodes);
    conf.setInt("dfs.replication", Math.min(conf.getInt("dfs.replication", 3), dataNodes));

    Collections.addAll(command, System.getProperty("gohadoop.command"), "cluster");
    if (builder.format) {
      Collections.addAll(command, "--datanodes", Integer.toString(dataNodes));
    }
    if (Boolean.getBoolean("gohadoop.durable")) {
      if (builder.format) {
        storage = Files.createTempDirectory("cluster").toString();
      }
      Collections.addAll(command, "--dir", storage);
    }
    Collections.addAll(command, "-D", "hadoop.user.group.static.mapping.overrides=" + TEST_USERS);
    for (Map.Entry<String, String> setting : conf) {
      if (isServerSettingOfTest(setting.getKey())) {
        Collections.addAll(command, "-D", setting.getKey() + "=" + setting.getValue());
      }
    }
    uri = start(0);
    FileSystem.setDefaultUri(conf, uri);
    // There is no WebHDFS. A test that tries it must not reach whatever has the default port.
    conf.set("dfs.namenode.http-address", uri.getAuthority());
  }

  private URI start(int port) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
    builder.command().add("--port=" + port);
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    String url = new BufferedReader(new InputStreamReader(process.getInputStream())).readLine();
    if (url == null) {
      throw new IOException("failed to start: " + command);
    }
    return URI.create(url);
  }

  private boolean isServerSettingOfTest(String key) {
    String[] sources = conf.getPropertySources(key);
    boolean isDefault = sources != null && sources[0].endsWith("-default.xml");
    return !isDefault && !key.endsWith("address") && (key.startsWith("dfs.") || key.startsWith("fs.trash."));
  }

  /** The cluster is ready once it has printed its address. */
  public void waitActive() {}

  public void waitClusterUp() {}

  public URI getURI() {
    return uri;
  }

  public URI getURI(int nameNode) {
    return uri;
  }

  public int getNameNodePort() {
    return uri.getPort();
  }

  public Configuration getConfiguration(int nameNode) {
    return conf;
  }

  public DistributedFileSystem getFileSystem() throws IOException {
    return (DistributedFileSystem) FileSystem.get(uri, conf);
  }

  /** Many tests fetch these internals as they set up, and few use them. */
  public FSNamesystem getNamesystem() {
    return null;
  }

  public NameNode getNameNode() {
    return null;
  }

  /** Restarts the whole cluster, since it is one process. */
  public void restartNameNode(String... unusedOptions) throws IOException, InterruptedException {
    stop();
    start(uri.getPort());
    try {
      getFileSystem().getStatus();
    } catch (IOException expected) {
      // The client learns only from a call that its old connection is gone.
    }
  }

  public void restartNameNode(boolean waitActive) throws IOException, InterruptedException {
    restartNameNode();
  }

  public void shutdown() throws IOException, InterruptedException {
    getFileSystem().close();
    stop();
  }

  public void shutdown(boolean deleteFolder) throws IOException, InterruptedException {
    shutdown();
  }

  public void shutdown(boolean deleteFolder, boolean closeFileSystem)
      throws IOException, InterruptedException {
    shutdown();
  }

  /** Ends the cluster as a crash would: all that it acknowledged must be on disk already. */
  private void stop() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    shutdown();
  }
}
