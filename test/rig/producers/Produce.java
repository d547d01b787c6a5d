// Writes to each topic in every compression, as JSON and as Avro.
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

void main(String[] args) throws Exception {
  var schema = new Schema.Parser().parse(new File(args[0]));
  // Long enough for several of a codec's blocks.
  var padding = IntStream.range(0, 20_000).mapToObj(n -> "听风" + n).collect(Collectors.joining(" "));
  for (var codec : List.of("gzip", "snappy", "lz4", "zstd")) {
    var text = "图书馆延长开放 " + codec;
    var json =
        """
        {"source": "java", "id": "%s-json", "text": "%s", "padding": "%s"}\
        """
            .formatted(codec, text, padding);
    var avro = new ByteArrayOutputStream();
    avro.write(ByteBuffer.allocate(5).putInt(1, Integer.parseInt(System.getenv("SCHEMA_ID"))).array());
    var message = new GenericRecordBuilder(schema).set("source", "java").set("id", codec + "-avro").set("text", text);
    new GenericDatumWriter<>(schema).write(message.build(), EncoderFactory.get().directBinaryEncoder(avro, null));

    var settings = Map.<String, Object>of("bootstrap.servers", System.getenv("BROKERS"), "compression.type", codec);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
      for (var topic : List.of(args).subList(1, args.length)) {
        producer.send(new ProducerRecord<>(topic, codec, avro.toByteArray())).get();
        producer.send(new ProducerRecord<>(topic, json.getBytes(StandardCharsets.UTF_8))).get();
      }
    }
  }
}
