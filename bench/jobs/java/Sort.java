import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.util.Tool;

/** Sorts key-tab-value lines into parts that are in order when joined. */
public class Sort extends Configured implements Tool {
  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    if (job.getNumReduceTasks() > 1) {
      job.setPartitionerClass(TotalOrderPartitioner.class);
      Path cutPoints = new Path(System.getProperty("java.io.tmpdir"), "cut-points");
      TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), cutPoints);
      InputSampler.writePartitionFile(job, new InputSampler.SplitSampler<Text, Text>(10_000, 10));
    }
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
