#include "platform/desktop/offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum {
    MAX_DEVICES = 16
};

static bool open_on(dio_offscreen *offscreen, EGLenum platform, void *device) {
    static const EGLint CONFIG[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    EGLConfig config;
    EGLint config_count = 0;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API) ||
        !eglChooseConfig(display, CONFIG, &config, 1, &config_count) || config_count == 0) {
        return false;
    }
    *offscreen = (dio_offscreen){display, eglCreateContext(display, config, EGL_NO_CONTEXT, VERSION)};
    if (offscreen->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context)) {
        return true;
    }
    dio_offscreen_close(offscreen);
    return false;
}

/* NVIDIA's driver is reached only by naming its device; Mesa's surfaceless platform would pass it over. */
static bool open_on_nvidia(dio_offscreen *offscreen) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_NV_device_cuda") &&
            open_on(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

bool dio_offscreen_open(dio_offscreen *offscreen, dio_error *error) {
    return open_on_nvidia(offscreen) || open_on(offscreen, EGL_PLATFORM_SURFACELESS_MESA, NULL) ||
           dio_fail(error, DIO_ERROR_GRAPHICS,
                    "cannot start OpenGL ES 3.0 without a display (EGL error 0x%04X); on Debian, install "
                    "libegl-mesa0 and libgl1-mesa-dri",
                    (unsigned)eglGetError());
}

void dio_offscreen_make_current(const dio_offscreen *offscreen) {
    if (eglGetCurrentContext() != offscreen->context) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context);
    }
}

/* The display stays initialised: EGL shares it across the process and does not count its users. */
void dio_offscreen_close(dio_offscreen *offscreen) {
    if (offscreen->context) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    *offscreen = (dio_offscreen){0};
}
