package catspec.recorder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;

/** Says that something may have changed in a way that no call expresses. See schemas/trace.schema.json. */
public record Mark(Name name, Changed changed, String reason) {
  /** How much the judge has to forget. */
  public enum Changed { NOTHING, HISTORY, CONTENT, ANYTHING }

  static final String OP = "mark";

  public ObjectNode line() {
    ObjectNode line = name.call(OP).put("changed", changed.name().toLowerCase(Locale.ROOT)).put("reason", reason);
    return name.parts().isEmpty() ? line.without("namespace") : line;
  }
}
