dio_module(figure SOURCES animate.c body.c clips.c face.c figure.c hair.c rig.c sculpt.c USES asset)
