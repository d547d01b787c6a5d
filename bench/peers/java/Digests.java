import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Reads the two fields that counting needs from Tingfeng's digests. For one thread. */
final class Digests {
  private static final int HEADER_BYTES = 5;
  private static final int PAIRED_TERMS = 8;

  record Digest(long time, List<Integer> terms) {
    /** Each pair of its best words, with the lesser in the high half. */
    long[] pairs() {
      var best = new int[Math.min(terms.size(), PAIRED_TERMS)];
      Arrays.setAll(best, terms::get);
      Arrays.sort(best);
      var pairs = new long[best.length * (best.length - 1) / 2];
      for (int a = 0, at = 0; a < best.length; a++) {
        for (int b = a + 1; b < best.length; b++) {
          pairs[at++] = (long) best[a] << 32 | Integer.toUnsignedLong(best[b]);
        }
      }
      return pairs;
    }
  }

  private final int schemaId;
  private final GenericDatumReader<GenericRecord> reader;
  private BinaryDecoder decoder;

  Digests(int schemaId, Schema written) {
    var wanted = SchemaBuilder.record(written.getFullName()).fields().requiredLong("time");
    wanted.name("terms").type().array().items().intType().noDefault();
    this.schemaId = schemaId;
    this.reader = new GenericDatumReader<>(written, wanted.endRecord());
  }

  /** The topic holds ticks too. */
  boolean isDigest(byte[] value) {
    return ByteBuffer.wrap(value).getInt(1) == schemaId;
  }

  @SuppressWarnings("unchecked")
  Digest read(byte[] value) {
    decoder = DecoderFactory.get().binaryDecoder(value, HEADER_BYTES, value.length - HEADER_BYTES, decoder);
    try {
      var fields = reader.read(null, decoder);
      return new Digest((long) fields.get(0), (List<Integer>) fields.get(1));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
