import java.time.Duration;
import java.util.Arrays;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.Stores;

/** The way of the Kafka Streams tutorial: flatMap, group, window and count. */
final class WindowedCounts {
  private static final String STORE = "counts";
  private static final Duration DAY = Duration.ofDays(1);
  private static final byte[] NOTHING = {};

  private WindowedCounts() {}

  static Main.Counts addTo(KStream<byte[], byte[]> input, Digests digests) {
    input
        .filter((_, value) -> digests.isDigest(value))
        .flatMap((_, value) ->
            Arrays.stream(digests.read(value).pairs()).mapToObj(pair -> KeyValue.pair(pair, NOTHING)).toList())
        .groupByKey(Grouped.with("pairs", Serdes.Long(), Serdes.ByteArray()))
        .windowedBy(TimeWindows.ofSizeWithNoGrace(DAY))
        .count(Materialized.as(Stores.inMemoryWindowStore(STORE, DAY, DAY, false)));

    return (streams, visit) -> {
      var query = StoreQueryParameters.fromNameAndType(STORE, QueryableStoreTypes.<Long, Long>windowStore());
      try (var counts = streams.store(query).backwardAll()) {
        var latest = counts.peekNextKey().window();
        while (counts.hasNext() && counts.peekNextKey().window().equals(latest)) {
          var entry = counts.next();
          visit.accept(entry.key.key(), entry.value);
        }
      }
    };
  }
}
