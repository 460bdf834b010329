import java.io.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;

/** Flowsort, or flowregion if regions are set, with a raw comparator. */
public class FlowSort extends Configured implements Tool {
  private static final String REGIONS = "flowregion.regions", CUTS = "flowsort.cuts";

  public static class Rank implements WritableComparable<Rank> {
    long total;
    final Text phone = new Text();

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(total);
      phone.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      total = in.readLong();
      phone.readFields(in);
    }

    @Override
    public int compareTo(Rank other) {
      return total != other.total ? Long.compare(other.total, total) : phone.compareTo(other.phone);
    }
  }

  public static class LargestFirst extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int order = Long.compare(readLong(b, bStart), readLong(a, aStart));
      return order != 0 ? order : super.compare(a, aStart + 8, aLength - 8, b, bStart + 8, bLength - 8);
    }
  }

  public static class Flow implements Writable {
    long up;
    final Text region = new Text();

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, up);
      region.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      up = WritableUtils.readVLong(in);
      region.readFields(in);
    }
  }

  public static class Records extends Mapper<LongWritable, Text, Rank, Flow> {
    private final Fields fields = new Fields();
    private final Rank rank = new Rank();
    private final Flow flow = new Flow();
    private boolean byRegion;

    @Override
    protected void setup(Context context) {
      byRegion = context.getConfiguration().get(REGIONS) != null;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      fields.reset(line);
      fields.next().copyTo(rank.phone);
      flow.up = fields.next().number();
      rank.total = flow.up + fields.next().number();
      if (byRegion) fields.next().copyTo(flow.region);
      context.write(rank, flow);
    }
  }

  /** Partitions by region, or else by ranges of totals. */
  public static class Parts extends Partitioner<Rank, Flow> implements Configurable {
    private Configuration conf;
    private Text[] regions;
    private long[] cuts;

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      regions = Arrays.stream(conf.getTrimmedStrings(REGIONS)).map(Text::new).toArray(Text[]::new);
      cuts = Arrays.stream(conf.getTrimmedStrings(CUTS)).mapToLong(Long::parseLong).toArray();
    }

    @Override
    public Configuration getConf() {
      return conf;
    }

    @Override
    public int getPartition(Rank rank, Flow flow, int reducers) {
      int part = 0;
      while (part < regions.length && !regions[part].equals(flow.region)) part++;
      while (part < cuts.length && rank.total < cuts[part]) part++;
      return part;
    }
  }

  public static class Lines extends Reducer<Rank, Flow, Text, Text> {
    private final Fields fields = new Fields();
    private final Text line = new Text();

    @Override
    protected void reduce(Rank rank, Iterable<Flow> flows, Context context)
        throws IOException, InterruptedException {
      for (Flow flow : flows) {
        line.set(rank.phone);
        fields.append(line, flow.up);
        fields.append(line, rank.total - flow.up);
        fields.append(line, rank.total);
        context.write(line, flow.region.getLength() > 0 ? flow.region : null);
      }
    }
  }

  /** The input is in no order, so its first lines are a fair sample. */
  private static String[] cuts(String input, int reducers) throws IOException {
    try (Stream<String> lines = Files.lines(Paths.get(input))) {
      long[] totals =
          lines.limit(10_000).map(line -> line.split(" "))
              .mapToLong(f -> Long.parseLong(f[1]) + Long.parseLong(f[2])).sorted().toArray();
      String[] cuts = new String[reducers - 1];
      Arrays.setAll(cuts, i -> Long.toString(totals[totals.length * (reducers - 1 - i) / reducers]));
      return cuts;
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    if (getConf().get(REGIONS) == null && job.getNumReduceTasks() > 1) {
      job.getConfiguration().setStrings(CUTS, cuts(args[0], job.getNumReduceTasks()));
    }
    job.setMapperClass(Records.class);
    job.setPartitionerClass(Parts.class);
    job.setSortComparatorClass(LargestFirst.class);
    job.setReducerClass(Lines.class);
    job.setMapOutputKeyClass(Rank.class);
    job.setMapOutputValueClass(Flow.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
