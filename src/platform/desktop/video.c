#include "platform/video.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/folder.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROTOCOL "file:" /* so that no name can be taken for an option or a URL */

extern char **environ;

/* Returns 0 or an errno. The input is a socket, because a write to that can fail without a signal. */
static int spawn_encoder(dio_video *video, int input) {
    char size[32];
    char rate[16];
    snprintf(size, sizeof size, "%ux%u", video->width, video->height);
    snprintf(rate, sizeof rate, "%u", video->frames_a_second);
    const char *named = getenv("DIO_FFMPEG");
    const char *program = named ? named : "ffmpeg";
    /* clang-format off */
    const char *arguments[] = {
        program, "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate, "-i", "pipe:0",
        "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709",
        "-crf", dio_text_ends_folded(video->path, ".webm") ? "28" : "20", "-b:v", "0", "-cpu-used", "4",
        "-fflags", "+bitexact", "-flags:v", "+bitexact", dio_buffer_text(&video->partial), NULL,
    };
    /* clang-format on */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->log), STDERR_FILENO);
    int failure = posix_spawnp(&video->process, program, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool start(dio_video *video, const dio_pixels *frame, dio_error *error) {
    video->width = frame->width;
    video->height = frame->height;
    dio_buffer_format(&video->partial, PROTOCOL "%s.%ld.partial%s", video->path, (long)getpid(),
                      strrchr(video->path, '.'));
    int sockets[2];
    if (video->partial.failed || !(video->log = tmpfile()) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        return dio_fail(error, DIO_ERROR_IO, "%s: cannot start a video: %s", video->path, strerror(errno));
    }
    int failure = spawn_encoder(video, sockets[1]);
    close(sockets[1]);
    video->socket = sockets[0];
    if (failure) {
        close(video->socket);
        video->process = 0;
    }
    return !failure || dio_fail(error, DIO_ERROR_NOT_FOUND,
                                "%s: cannot run ffmpeg (%s); install it, or name it in DIO_FFMPEG",
                                video->path, strerror(failure));
}

static bool fail_with_log(const dio_video *video, dio_error *error) {
    char words[400] = "";
    rewind(video->log);
    size_t length = fread(words, 1, sizeof words - 1, video->log);
    return dio_fail(error, DIO_ERROR_IO, "%s: ffmpeg failed: %s", video->path,
                    length ? words : "it gave no reason");
}

bool dio_video_add(dio_video *video, const dio_pixels *frame, dio_error *error) {
    if (!video->process && !start(video, frame, error)) {
        return false;
    }
    if (frame->width != video->width || frame->height != video->height) {
        return dio_fail(error, DIO_ERROR_ARGUMENT,
                        "%s: the picture changed size during the video; give --size", video->path);
    }
    size_t size = (size_t)frame->width * frame->height * 4;
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send(video->socket, frame->rgba + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return fail_with_log(video, error);
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool dio_video_finish(dio_video *video, bool keep, dio_error *error) {
    bool ok = true;
    if (video->process) {
        const char *partial = dio_buffer_text(&video->partial) + strlen(PROTOCOL);
        int status = 0;
        close(video->socket);
        bool succeeded = waitpid(video->process, &status, 0) == video->process && WIFEXITED(status) &&
                         WEXITSTATUS(status) == 0;
        ok = !keep || (succeeded ? dio_path_move(partial, video->path, error) : fail_with_log(video, error));
        unlink(partial);
    }
    if (video->log) {
        fclose(video->log);
    }
    dio_buffer_free(&video->partial);
    return ok;
}
