"""Writes to each topic in every compression, as JSON and through Confluent's own AvroSerializer."""

import json
import os
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

schema_file, *topics = sys.argv[1:]
registry = SchemaRegistryClient(
    {"url": os.environ["REGISTRY_URL"], "basic.auth.user.info": os.environ["REGISTRY_AUTH"]}
)
with open(schema_file, encoding="utf-8") as file:
    serialize = AvroSerializer(registry, file.read())
context = SerializationContext(topics[0], MessageField.VALUE)

for codec in ["gzip", "snappy", "lz4", "zstd"]:
    producer = Producer({"bootstrap.servers": os.environ["BROKERS"], "compression.type": codec, "linger.ms": 200})
    message = {"source": "python", "text": f"图书馆延长开放 {codec}"}
    # Long enough for several of a codec's blocks.
    padding = " ".join(f"听风{n}" for n in range(20_000))
    for topic in topics:
        producer.produce(topic, serialize(message | {"id": f"{codec}-avro"}, context), key=codec)
        producer.produce(topic, json.dumps(message | {"id": f"{codec}-json", "padding": padding}))
    assert producer.flush(60) == 0
