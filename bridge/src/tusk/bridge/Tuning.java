package tusk.bridge;

import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/** Settings that leave a container's memory to native code and cut Hadoop's fixed costs. */
final class Tuning {
  /** A task's JVM, with the heap below, stays under this much resident memory. */
  static final int TASK_JVM_MB = 320;

  private static final String TASK_HEAP = " -Xms32m -Xmx192m";

  /**
   * YARN counts reserved address space too. The optimizing compiler would only compete with the
   * native code. The openings stand in for the ADD_OPENS mark, which 3.3 nodes do not expand.
   */
  private static final String LEAN_JVM =
      " -XX:+IgnoreUnrecognizedVMOptions -XX:CompressedClassSpaceSize=64m"
          + " -XX:ReservedCodeCacheSize=64m -XX:TieredStopAtLevel=1"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED"
          + " --add-exports=java.base/sun.net.dns=ALL-UNNAMED"
          + " --add-exports=java.base/sun.net.util=ALL-UNNAMED";

  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  private Tuning() {}

  static void apply(JobConf conf) {
    // Before the heap shrinks, or Hadoop would derive the container's size from it.
    conf.setInt(MRJobConfig.MAP_MEMORY_MB, conf.getMemoryRequired(TaskType.MAP));
    conf.setInt(MRJobConfig.REDUCE_MEMORY_MB, conf.getMemoryRequired(TaskType.REDUCE));
    String shared = conf.get("mapred.child.java.opts", "");
    String map = conf.get(MRJobConfig.MAP_JAVA_OPTS, shared) + TASK_HEAP;
    String reduce = conf.get(MRJobConfig.REDUCE_JAVA_OPTS, shared) + TASK_HEAP;
    String master = conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, "");
    lean(conf, MRJobConfig.MAP_JAVA_OPTS, map, MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS);
    lean(conf, MRJobConfig.REDUCE_JAVA_OPTS, reduce, MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);
    lean(conf, MRJobConfig.MR_AM_COMMAND_OPTS, master, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS);
    conf.setBoolean("mapreduce.jvm.add-opens-as-default", false);
    conf.setBoolean(Job.USED_GENERIC_PARSER, true);

    prefer(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, "1000");
    prefer(conf, MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "200");
    // The ApplicationMaster then runs a job itself if it is small enough. That costs the retries.
    if (isDefault(conf, MRJobConfig.MAP_MAX_ATTEMPTS)
        && isDefault(conf, MRJobConfig.REDUCE_MAX_ATTEMPTS)) {
      prefer(conf, MRJobConfig.JOB_UBERTASK_ENABLE, "true");
    }
  }

  /** FsShell copies through a buffer of this size, and by default writes 4 KiB at a time. */
  static void applyToShell(Configuration conf) {
    prefer(conf, CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, "131072");
  }

  private static void lean(JobConf conf, String key, String options, String adminKey) {
    // A JVM that is given two collectors does not start.
    boolean hasCollector = COLLECTOR.matcher(options + " " + conf.get(adminKey, "")).find();
    conf.set(key, options + LEAN_JVM + (hasCollector ? "" : " -XX:+UseSerialGC"));
  }

  /** Changes Hadoop's default, but never what the site or the user chose. */
  private static void prefer(Configuration conf, String key, String value) {
    if (isDefault(conf, key)) {
      conf.set(key, value);
    }
  }

  private static boolean isDefault(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || sources[sources.length - 1].endsWith("-default.xml");
  }
}
