package catspec.bridge;

import catspec.wire.Errors;
import catspec.wire.Json;
import catspec.wire.Secrets;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Reads calls, hands each to its client's thread, and writes the replies as they come. */
final class Server {
  private record Lane(Client client, ExecutorService thread) {}

  private final CatalogClass catalogClass;
  private final PrintStream replies;
  private final Operations operations = new Operations();
  private final Secrets secrets = new Secrets();
  private final Map<Integer, Lane> lanes = new HashMap<>();
  private Target target;

  Server(CatalogClass catalogClass, PrintStream replies) {
    this.catalogClass = catalogClass;
    this.replies = replies;
  }

  /** Returns when the input has ended and every call has its reply. */
  void serve(BufferedReader calls) throws IOException, InterruptedException {
    for (String line = calls.readLine(); line != null; line = calls.readLine()) {
      if (!line.isBlank()) {
        accept(line);
      }
    }
    for (Lane lane : lanes.values()) {
      lane.thread().shutdown();
      lane.thread().awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    }
  }

  private void accept(String line) {
    JsonNode call;
    try {
      call = Json.parse(line);
    } catch (Untranslatable malformed) {
      send(Json.object(), Json.object().put("error", "Other").put("message", Errors.describe(malformed)));
      return;
    }
    boolean initializes = call.path("op").asText().equals("initialize");
    if (initializes != (target == null)) {
      send(call, Json.object().put("error", "Other").put("message", "initialize must succeed first, and only once"));
    } else if (initializes) {
      send(call, initialize(call));
    } else {
      Lane lane = lanes.computeIfAbsent(call.path("client").asInt(),
          number -> new Lane(new Client(target, number), Executors.newSingleThreadExecutor()));
      lane.thread().execute(() -> send(call, operations.answer(lane.client(), call)));
    }
  }

  private ObjectNode initialize(JsonNode call) {
    try {
      Map<String, String> options = Json.stringMap(call.path("options"));
      options.forEach(secrets::mask);
      target = new Target(catalogClass, call.path("name").asText("catspec"), Settings.of(options));
      return Json.object().set("ok", target.info());
    } catch (Throwable failure) {
      return Errors.put(Json.object(), failure);
    }
  }

  private synchronized void send(JsonNode call, ObjectNode reply) {
    secrets.maskMessage(reply);
    replies.println(Json.object().<ObjectNode>set("seq", call.get("seq")).<ObjectNode>setAll(reply));
    replies.flush();
  }
}
