package probe;

import catspec.wire.Secrets;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Reads a JSON list of objects with `options` and a `text`, and prints it with both masked. */
public final class MaskingDriver {
  private MaskingDriver() {}

  public static void main(String[] args) throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode cases = json.readTree(System.in);
    for (JsonNode row : cases) {
      Secrets secrets = new Secrets();
      ObjectNode options = (ObjectNode) row.get("options");
      options.fieldNames().forEachRemaining(key -> options.put(key, secrets.mask(key, options.get(key).asText())));
      ((ObjectNode) row).put("text", secrets.maskText(row.get("text").asText()));
    }
    json.writeValue(System.out, cases);
  }
}
