"""Keeps a copy of Tingfeng's GOOD messages, and prints each change to it. See docs/topics.md."""

import json
import os

from confluent_kafka import Consumer, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

registry = SchemaRegistryClient(
    {"url": os.environ["REGISTRY_URL"], "basic.auth.user.info": os.environ["REGISTRY_AUTH"]}
)
deserialize = AvroDeserializer(registry)
consumer = Consumer(
    {
        "bootstrap.servers": os.environ["BROKERS"],
        "isolation.level": "read_committed",
        # The copy is in memory, so each run reads from the start. With a database, commit after each write.
        "group.id": os.environ.get("GROUP", "example-python"),
        "auto.offset.reset": "earliest",
        "enable.auto.commit": False,
    }
)
copy: dict[str, dict] = {}


def show(change: dict) -> None:
    print(json.dumps(change, ensure_ascii=False), flush=True)


consumer.subscribe([os.environ.get("TOPIC", "tingfeng.messages")])
try:
    while True:
        if (record := consumer.poll(1)) is None:
            continue
        if record.error():
            raise KafkaException(record.error())
        key = record.key().decode()
        if record.value() is None:  # A tombstone: it was deleted, or is now BAD.
            if copy.pop(key, None):
                show({"key": key, "deleted": True})
            continue
        message = deserialize(record.value(), SerializationContext(record.topic(), MessageField.VALUE))
        if key in copy and copy[key]["version"] >= message["version"]:
            continue  # Seen already, as after a rebalance.
        copy[key] = message
        show({"key": key, "version": message["version"], "text": message["text"]})
except KeyboardInterrupt:
    pass
finally:
    consumer.close()
