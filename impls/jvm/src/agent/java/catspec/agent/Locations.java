package catspec.agent;

import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Which tables and views are stored where. A library's commit names only a location. One that no reply has shown
 * belongs to nothing whose content a trace knows.
 */
final class Locations {
  /**
   * A table or view at a location.
   *
   * @param cached whether the commit goes through the very object that the tape's catalog last gave out
   */
  record Owner(Tape tape, Name name, boolean cached) {}

  private record Key(Object trace, Name name) {}

  private static final class Place {
    private final String location;
    /** For each instance of the catalog, the library's object through which the table commits. */
    private final Map<Tape, WeakReference<Object>> committers = new WeakHashMap<>();
    private Tape latest;

    Place(String location) {
      this.location = location;
    }
  }

  private final Map<Key, Place> places = new HashMap<>();
  private final Map<String, Set<Key>> keys = new HashMap<>();

  /** The committer may be null. */
  synchronized void put(Tape tape, Name name, String location, Object committer) {
    Key key = new Key(tape.trace(), name);
    Place place = places.get(key);
    if (place == null || !place.location.equals(plain(location))) {
      place = new Place(plain(location));
      set(key, place);
    }
    place.latest = tape;
    place.committers.put(tape, new WeakReference<>(committer));
  }

  /** Renames; or, if `to` is null, forgets a table, a view or all that is in a namespace. */
  synchronized void move(Tape tape, Name from, Name to) {
    if (from.isNamespace()) {
      places.keySet().stream().filter(key -> key.trace() == tape.trace() && key.name().isRelatedTo(from)).toList()
          .forEach(key -> set(key, null));
      return;
    }
    Place place = set(new Key(tape.trace(), from), null);
    if (to != null) {
      set(new Key(tape.trace(), to), place);
    }
  }

  synchronized List<Owner> ownersOf(String location, Object committer) {
    return keys.getOrDefault(plain(location), Set.of()).stream().map(key -> {
      Place place = places.get(key);
      return place.committers.entrySet().stream().filter(entry -> entry.getValue().get() == committer).findFirst()
          .map(entry -> new Owner(entry.getKey(), key.name(), true))
          .orElse(new Owner(place.latest, key.name(), false));
    }).toList();
  }

  /** Gives the place that the key had. */
  private Place set(Key key, Place place) {
    Place old = place == null ? places.remove(key) : places.put(key, place);
    if (old != null) {
      keys.computeIfPresent(old.location, (location, there) -> there.remove(key) && there.isEmpty() ? null : there);
    }
    if (place != null) {
      keys.computeIfAbsent(place.location, location -> new HashSet<>()).add(key);
    }
    return old;
  }

  private static String plain(String location) {
    return location.replaceFirst("^file:/+", "/").replaceFirst("/+$", "");
  }
}
