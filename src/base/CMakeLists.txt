dio_module(base
  SOURCES affine.c arena.c array.c buffer.c decimal.c error.c flags.c hash.c jobs.c json.c json_parse.c json_values.c json_writer.c log.c mailbox.c map.c math.c
          memory.c noise.c pool.c report.c sort.c text.c trigonometry.c
  LIBRARIES dep::cjson)
