package catspec.recorder;

import catspec.wire.CatalogInfo;
import catspec.wire.Json;
import catspec.wire.Secrets;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One trace. Trouble with the file ends the recording with a warning. */
final class TraceFile {
  private static final int TRACE_FORMAT = 1;
  private static final String CATALOG = "{catalog}";

  private final long origin = System.nanoTime();
  private final AtomicInteger clients = new AtomicInteger();
  private final Secrets secrets = new Secrets();
  private long lastTime;
  private Path path;
  /** Null once writing has failed: a trace that ends early is still true, and one with a gap is not. */
  private OutputStream out;

  /** `wanted` is a file, in which `{catalog}` stands for the name; or a folder; or empty for the working directory. */
  TraceFile(String wanted, String catalogName, Class<?> catalog) {
    try {
      path = createUnused(resolve(wanted, catalogName));
      // A stream and not a channel, which would close when Spark interrupts a thread.
      out = new FileOutputStream(path.toFile());
      write(Json.object().put("catspec", TRACE_FORMAT)
          .setAll(CatalogInfo.describe(catalog, List.of(), List.of("concurrent"))));
    } catch (IOException | RuntimeException e) {
      out = null;
      Warnings.once("Not recording: cannot start the trace " + secrets.maskText(wanted + ": " + e));
    }
  }

  private static Path resolve(String wanted, String catalogName) throws IOException {
    if (wanted.matches("\\w+://.*")) {
      throw new IOException("it must be a local path of the driver");
    }
    boolean isFolder = wanted.endsWith("/") || Files.isDirectory(Path.of(wanted));
    String file = isFolder ? Path.of(wanted, "catspec-" + CATALOG + ".jsonl").toString() : wanted;
    return Path.of(file.replace(CATALOG, catalogName.replaceAll("[^\\w-]", "_"))).toAbsolutePath();
  }

  /** Creates `t.jsonl`, or `t.1.jsonl` if that is taken, and so on. */
  private static Path createUnused(Path wanted) throws IOException {
    if (!Files.isDirectory(wanted.getParent())) {
      Files.createDirectories(wanted.getParent());
    }
    String name = wanted.getFileName().toString();
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    Path path = wanted;
    for (int number = 1; ; number++) {
      try {
        return Files.createFile(path);
      } catch (FileAlreadyExistsException taken) {
        path = wanted.resolveSibling(name.substring(0, dot) + "." + number + name.substring(dot));
      }
    }
  }

  Secrets secrets() {
    return secrets;
  }

  int newClient() {
    return clients.getAndIncrement();
  }

  /** Microseconds since the trace began; never the same twice, so that calls in turn do not seem to overlap. */
  synchronized long now() {
    lastTime = Math.max(lastTime + 1, TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - origin));
    return lastTime;
  }

  /** Writes a call that ends now. */
  synchronized void append(ObjectNode line, int client, long start) {
    secrets.maskLine(line);
    write(line.put("client", client).put("start", start).put("end", now()));
  }

  synchronized void stop(String why) {
    if (out != null) {
      out = null;
      Warnings.once("Recording in " + path + " has stopped: " + why);
    }
  }

  /** One unbuffered write a line, so that a killed job leaves whole lines. */
  private void write(ObjectNode line) {
    try {
      if (out != null) {
        out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      stop(e.toString());
    }
  }
}
