import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;

/** Counts pairs of words with Kafka Streams, exactly once. When its input closes, it prints the last day's counts. */
final class Main {
  interface Counts {
    void forEach(KafkaStreams streams, BiConsumer<Long, Number> visit);
  }

  private Main() {}

  /** Takes the id and text of the digests' schema, a broker, a prefix, and "dsl" or "processor". */
  static void main(String[] args) throws IOException {
    var digests = new Digests(Integer.parseInt(args[0]), new Schema.Parser().parse(args[1]));
    var dsl = args[4].equals("dsl");
    var builder = new StreamsBuilder();
    var consumed = Consumed.with(Serdes.ByteArray(), Serdes.ByteArray());
    if (dsl) {
      consumed =
          consumed.withTimestampExtractor((record, latest) ->
              record.value() instanceof byte[] value && digests.isDigest(value) ? digests.read(value).time() : latest);
    }
    var input = builder.stream(args[3] + "digests", consumed);
    var counts = dsl ? WindowedCounts.addTo(input, digests) : SlidingCounts.addTo(builder, input, digests);

    var config =
        Map.of(
            "bootstrap.servers",
            args[2],
            "application.id",
            args[3] + "co-words",
            "processing.guarantee",
            "exactly_once_v2",
            // A longer wait lets the DSL's cache merge more updates. The processor has no such gain.
            "commit.interval.ms",
            dsl ? 1000 : 100,
            "statestore.cache.max.bytes",
            32 << 20,
            "producer.batch.size",
            512 << 10,
            "producer.transaction.timeout.ms",
            60_000,
            "state.dir",
            "state");
    var streams = new KafkaStreams(builder.build(), new StreamsConfig(config));
    streams.setStateListener((state, _) -> {
      if (state == KafkaStreams.State.ERROR) System.exit(1);
    });
    streams.start();

    System.in.readAllBytes();
    try (streams;
        var out = new PrintWriter(System.out)) {
      counts.forEach(streams, (pair, count) -> out.println((int) (pair >> 32) + " " + pair.intValue() + " " + count));
    }
  }
}
