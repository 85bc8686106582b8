dio_module(scene
  SOURCES camera.c clip_pose.c clip_player.c drawable.c entity.c instance.c light.c look.c pick.c pose_table.c
          scene.c transform.c
  USES base asset)
