package tusk.bridge;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.io.IOUtils;

/** The half of the file service that reads and writes. */
final class StreamService implements Closeable {
  private final FileSystems fileSystems;
  private final AtomicLong handles = new AtomicLong();

  /** Shared by all connections, because several processes write one file in turn. */
  private final Map<Long, FSDataOutputStream> outputs = new ConcurrentHashMap<>();

  StreamService(Server server, FileSystems fileSystems) {
    this.fileSystems = fileSystems;
    server.on("open", (request, connection) -> open(request.path(), connection));
    server.on("read", StreamService::read);
    server.on("release", StreamService::release);
    server.on("create", (request, connection) -> create(request.path()));
    server.on("write", this::write);
    server.on("close", (request, connection) -> closeOutput(request.number()));
  }

  /** An open file may lack its last bytes, and must not be committed. */
  void requireAllClosed() throws Failure {
    if (!outputs.isEmpty()) {
      throw new Failure("the task ended without closing a file that it wrote");
    }
  }

  /** Ends the files that a dead process left open. */
  @Override
  public void close() {
    outputs.values().forEach(IOUtils::closeStream);
  }

  private Reply open(Path path, Connection connection) throws IOException {
    long handle = handles.incrementAndGet();
    FileSystem fs = fileSystems.of(path);
    FSDataInputStream in = fs.open(path);
    connection.inputs.put(handle, in);
    // HDFS has told the stream already, which spares the NameNode a request for each file.
    long length =
        in instanceof HdfsDataInputStream
            ? ((HdfsDataInputStream) in).getVisibleLength()
            : fs.getFileStatus(path).getLen();
    return Reply.success().number(handle).number(length);
  }

  /** Seeks and reads, since in HDFS each positional read would open a new block reader. */
  private static Reply read(Fields request, Connection connection) throws IOException {
    FSDataInputStream in = connection.inputs.get(request.number());
    long offset = request.number();
    int size = request.count();
    if (in.getPos() != offset) {
      in.seek(offset);
    }
    if (!in.hasCapability(StreamCapabilities.READBYTEBUFFER)) {
      ByteBuffer buffer = connection.heapBuffer(size);
      in.readFully(buffer.array(), 0, size);
      return Reply.success().data(buffer);
    }
    ByteBuffer buffer = connection.directBuffer(size);
    while (buffer.hasRemaining()) {
      if (in.read(buffer) < 0) {
        throw new Failure("the file became shorter while it was read");
      }
    }
    buffer.flip();
    return Reply.success().data(buffer);
  }

  private static Reply release(Fields request, Connection connection) {
    IOUtils.closeStream(connection.inputs.remove(request.number()));
    return Reply.success();
  }

  private Reply create(Path path) throws IOException {
    long handle = handles.incrementAndGet();
    outputs.put(handle, fileSystems.of(path).create(path, false));
    return Reply.success().number(handle);
  }

  private Reply write(Fields request, Connection connection) throws IOException {
    FSDataOutputStream out = output(request.number());
    long offset = request.number();
    synchronized (out) {
      if (out.getPos() != offset) {
        throw new Failure("a write at offset " + offset + " does not follow " + out.getPos());
      }
      out.write(connection.data().array(), 0, connection.data().remaining());
    }
    return Reply.success();
  }

  private Reply closeOutput(long handle) throws IOException {
    FSDataOutputStream out = output(handle);
    outputs.remove(handle);
    out.close();
    return Reply.success();
  }

  private FSDataOutputStream output(long handle) throws Failure {
    FSDataOutputStream out = outputs.get(handle);
    if (out == null) {
      throw new Failure("the file is already closed");
    }
    return out;
  }
}
