package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The `identity` of a column. */
public record Identity(long start, long step, boolean allowExplicitInsert) {
  public static Identity decode(JsonNode json) {
    return new Identity(
        json.path("start").asLong(1), json.path("step").asLong(1), json.path("allowExplicitInsert").asBoolean());
  }

  ObjectNode encode() {
    return Json.object().put("start", start).put("step", step).put("allowExplicitInsert", allowExplicitInsert);
  }
}
