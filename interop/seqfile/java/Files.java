import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** What the programs that write and read files share. */
class Files {
  static Configuration conf() {
    Configuration conf = new Configuration();
    conf.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class); // no .crc files
    return conf;
  }

  /** Saves what hadoop fs -text prints for a file. */
  static void text(String file, String to) throws Exception {
    PrintStream stdout = System.out;
    try (PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(to)))) {
      System.setOut(out);
      if (new FsShell(conf()).run(new String[] {"-text", file}) != 0) throw new IOException("-text failed on " + file);
    } finally {
      System.setOut(stdout);
    }
  }

  /** Returns how many records a job's record reader gives for each split of the given size. */
  static String splits(String file, long size) throws Exception {
    StringBuilder counts = new StringBuilder();
    TaskAttemptContextImpl context = new TaskAttemptContextImpl(conf(), new TaskAttemptID());
    for (long start = 0, length = new File(file).length(); start < length; start += size) {
      try (SequenceFileRecordReader<Object, Object> reader = new SequenceFileRecordReader<>()) {
        reader.initialize(new FileSplit(new Path(file), start, Math.min(size, length - start), null), context);
        int count = 0;
        while (reader.nextKeyValue()) count++;
        counts.append(' ').append(count);
      }
    }
    return counts.toString();
  }
}
