import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalClientProtocolProvider;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;

/**
 * Provides Hadoop's local runner, but does not force mapreduce.job.maps to 1. Streaming then cuts
 * the splits that it would on a cluster, which are the ones that gohadoop cuts on every runner.
 */
public class KeepMapCount extends LocalClientProtocolProvider {
  @Override
  public ClientProtocol create(Configuration conf) throws IOException {
    String maps = conf.get(MRJobConfig.NUM_MAPS);
    ClientProtocol runner = super.create(conf);
    conf.set(MRJobConfig.NUM_MAPS, maps);
    return runner;
  }
}
