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

/**
 * Takes the place of Hadoop's MiniDFSCluster on the classpath, and starts `gohadoop cluster`
 * instead. Hadoop's compiled tests then run against gohadoop unchanged.
 *
 * <p>The system property gohadoop.command names the executable. With gohadoop.durable=true the
 * cluster keeps its files in a folder, and so can be restarted.
 */
public class MiniDFSCluster implements AutoCloseable {
  private static String storage;

  private final Configuration conf;
  private final Process process;
  private final URI uri;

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

    List<String> command = new ArrayList<>();
    Collections.addAll(command, System.getProperty("gohadoop.command"), "cluster");
    Collections.addAll(command, "--port", "0", "--datanodes", Integer.toString(dataNodes));
    if (Boolean.getBoolean("gohadoop.durable")) {
      if (builder.format) {
        storage = Files.createTempDirectory("cluster").toString();
      }
      Collections.addAll(command, "--dir", storage);
    }
    for (Map.Entry<String, String> setting : conf) {
      if (isServerSettingOfTest(setting.getKey())) {
        Collections.addAll(command, "-D", setting.getKey() + "=" + setting.getValue());
      }
    }

    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    String url = new BufferedReader(new InputStreamReader(process.getInputStream())).readLine();
    if (url == null) {
      throw new IOException("failed to start: " + command);
    }
    uri = URI.create(url);
    FileSystem.setDefaultUri(conf, uri);
  }

  private boolean isServerSettingOfTest(String key) {
    String[] sources = conf.getPropertySources(key);
    boolean isDefault = sources != null && sources[0].endsWith("-default.xml");
    return !isDefault && (key.startsWith("dfs.") || key.startsWith("fs.trash."));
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

  public void shutdown() {
    try {
      getFileSystem().close();
      process.destroy();
      process.waitFor();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    shutdown();
  }
}
