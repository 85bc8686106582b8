dio_module(net
  SOURCES wire.c wire_body.c wire_land.c
          realm/bodies.c realm/chat.c realm/edits.c realm/frames.c realm/ledger.c realm/link.c realm/oracle.c realm/realm.c
          realm/restore.c realm/seats.c realm/snapshot.c realm/streaming.c realm/voice.c
          client/client.c client/frames.c client/peers.c client/prediction.c
  USES sim store)
