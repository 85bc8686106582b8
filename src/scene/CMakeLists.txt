dio_module(scene
  SOURCES camera.c clip_pose.c clip_player.c drawable.c entity.c effects.c glide.c instance.c instance_swap.c particles.c light.c look.c pick.c pose_table.c
          scene.c rules.c transform.c variants.c
  USES base asset)
