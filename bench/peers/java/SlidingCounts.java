import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** Tingfeng's design in the Processor API: the window's messages are the state, and the counts a cache of them. */
final class SlidingCounts implements Processor<byte[], byte[], Void, Void> {
  private static final String STORE = "window";
  private static final long WINDOW_MS = Duration.ofDays(1).toMillis();

  private final Digests digests;
  private final Map<Long, Integer> pairs;
  private final Map<Integer, Integer> uses = new HashMap<>();
  private KeyValueStore<Bytes, byte[]> window;
  private ProcessorContext<Void, Void> context;
  private long now;

  private SlidingCounts(Digests digests, Map<Long, Integer> pairs) {
    this.digests = digests;
    this.pairs = pairs;
  }

  static Main.Counts addTo(StreamsBuilder builder, KStream<byte[], byte[]> input, Digests digests) {
    var pairs = new HashMap<Long, Integer>();
    builder.addStateStore(
        Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STORE), Serdes.Bytes(), Serdes.ByteArray()));
    input.process(() -> new SlidingCounts(digests, pairs), STORE);
    return (_, visit) -> pairs.forEach(visit);
  }

  @Override
  public void init(ProcessorContext<Void, Void> context) {
    this.context = context;
    window = context.getStateStore(STORE);
    pairs.clear();
    try (var restored = window.all()) {
      restored.forEachRemaining(entry -> count(digests.read(entry.value), 1));
    }
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    if (digests.isDigest(record.value())) {
      var digest = digests.read(record.value());
      window.put(key(digest.time(), context.recordMetadata().orElseThrow().offset()), record.value());
      count(digest, 1);
      now = Math.max(now, digest.time());
      return;
    }
    // A tick.
    try (var expired = window.range(null, key(now - WINDOW_MS, Long.MAX_VALUE))) {
      expired.forEachRemaining(this::remove);
    }
  }

  private void remove(KeyValue<Bytes, byte[]> entry) {
    window.delete(entry.key);
    count(digests.read(entry.value), -1);
  }

  private void count(Digests.Digest digest, int change) {
    for (var term : digest.terms()) uses.merge(term, change, SlidingCounts::sumOrNone);
    for (var pair : digest.pairs()) pairs.merge(pair, change, SlidingCounts::sumOrNone);
  }

  private static Integer sumOrNone(int count, int change) {
    return count + change == 0 ? null : count + change;
  }

  private static Bytes key(long time, long offset) {
    return Bytes.wrap(ByteBuffer.allocate(16).putLong(time).putLong(offset).array());
  }
}
