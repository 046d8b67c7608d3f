package tusk.bridge;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.cli.LogsCLI;
import org.apache.hadoop.yarn.webapp.util.WebServiceClient;

/** Runs Hadoop's own fs, job or logs command, once the daemon that it needs has answered. */
public final class Command extends Configured implements Tool {
  private final String tool;

  private Command(String tool) {
    this.tool = tool;
  }

  public static void main(String[] arguments) {
    OwnJar.deleteOnExit();
    int status;
    try {
      String[] rest = Arrays.copyOfRange(arguments, 1, arguments.length);
      status = ToolRunner.run(new JobConf(), new Command(arguments[0]), rest);
    } catch (Exception e) {
      System.err.println("tusk " + arguments[0] + ": " + Failure.describe(e));
      status = 1;
    }
    System.exit(status);
  }

  @Override
  public int run(String[] rest) throws Exception {
    Configuration conf = getConf();
    if (tool.equals("fs")) {
      Tuning.applyToShell(conf);
      reachFileSystems(rest, conf);
      return ToolRunner.run(conf, new FsShell(), rest);
    }
    reachResourceManager(conf);
    if (tool.equals("job")) {
      conf.set("mapreduce.framework.name", "yarn");
      return ToolRunner.run(conf, new JobClient(), rest);
    }
    WebServiceClient.initialize(conf);
    LogsCLI logs = new LogsCLI();
    logs.setConf(conf);
    return logs.run(rest);
  }

  /** Which plain arguments are remote only FsShell knows; without any URI, some must be. */
  private static void reachFileSystems(String[] arguments, Configuration conf) throws IOException {
    boolean sawUri = false;
    for (String argument : arguments) {
      if (argument.matches("[a-zA-Z][-+.\\w]*:/.*")) {
        FirstContact.withFileSystem(new Path(new Path(argument), "/"), conf);
        sawUri = true;
      }
    }
    if (!sawUri && arguments.length > 0 && !arguments[0].matches("-help|-usage")) {
      FirstContact.withFileSystem(new Path("/"), conf);
    }
  }

  private static void reachResourceManager(Configuration conf) throws IOException {
    try (YarnClient client = YarnClient.createYarnClient()) {
      client.init(conf);
      client.start();
      FirstContact.withResourceManager(conf, client::getYarnClusterMetrics);
    }
  }
}
