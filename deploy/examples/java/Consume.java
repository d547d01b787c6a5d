// Keeps a copy of Tingfeng's GOOD messages, and prints each change to it. See docs/topics.md.
import module java.net.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

final Map<String, String> env = System.getenv();
final ObjectMapper json = new ObjectMapper();
final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
final Map<Integer, GenericDatumReader<GenericRecord>> readers = new HashMap<>();
final Map<String, GenericRecord> copy = new HashMap<>();

void main() throws Exception {
  var settings =
      Map.<String, Object>of(
          "bootstrap.servers",
          env.get("BROKERS"),
          // Java's default is read_uncommitted.
          "isolation.level",
          "read_committed",
          // The copy is in memory, so each run reads from the start. With a database, commit after each write.
          "group.id",
          env.getOrDefault("GROUP", "example-java"),
          "auto.offset.reset",
          "earliest",
          "enable.auto.commit",
          false);
  try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
    consumer.subscribe(List.of(env.getOrDefault("TOPIC", "tingfeng.messages")));
    while (true) {
      for (var record : consumer.poll(Duration.ofSeconds(1))) apply(record.key(), record.value());
    }
  }
}

void apply(String key, byte[] value) throws Exception {
  if (value == null) { // A tombstone: it was deleted, or is now BAD.
    if (copy.remove(key) != null) print(Map.of("key", key, "deleted", true));
    return;
  }
  var message = decode(value);
  var version = (long) message.get("version");
  // Seen already, as after a rebalance.
  if (copy.containsKey(key) && (long) copy.get(key).get("version") >= version) return;
  copy.put(key, message);
  print(Map.of("key", key, "version", version, "text", message.get("text").toString()));
}

/** Confluent's framing: a zero byte, the schema's id in four bytes, then the Avro body. */
GenericRecord decode(byte[] value) throws Exception {
  var id = ByteBuffer.wrap(value).getInt(1);
  if (!readers.containsKey(id)) readers.put(id, new GenericDatumReader<>(schemaOf(id)));
  return readers.get(id).read(null, DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null));
}

Schema schemaOf(int id) throws Exception {
  var credentials = Base64.getEncoder().encodeToString(env.get("REGISTRY_AUTH").getBytes());
  var request =
      HttpRequest.newBuilder(URI.create(env.get("REGISTRY_URL") + "/schemas/ids/" + id))
          .header("Authorization", "Basic " + credentials);
  var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  if (response.statusCode() != 200) throw new IOException("The registry answered " + response.body());
  return new Schema.Parser().parse(json.readTree(response.body()).get("schema").asText());
}

void print(Map<String, Object> change) throws IOException {
  System.out.write(json.writeValueAsBytes(change));
  System.out.println();
}
