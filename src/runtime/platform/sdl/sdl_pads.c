// Gamepads.
#include "runtime/platform/sdl/sdl.h"

#include "runtime/base/fingerprint.h"
#include "runtime/world/input/pads.h"
#include "runtime/world/input/players.h"
#include "runtime/world/outputs.h"

static void move_axis(InputBuffer *input, int pad, int axis, int value) {
    float strength = (float)value / SDL_JOYSTICK_AXIS_MAX;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        pad_set(input, pad, CONTROL_ANALOG + SDL_CONTROLLER_AXIS_TRIGGERLEFT + axis, strength);
    } else {
        pad_set(input, pad, CONTROL_ANALOG + 2 * axis, -strength);
        pad_set(input, pad, CONTROL_ANALOG + 2 * axis + 1, strength);
    }
}

static Device device_of(SDL_GameController *pad) {
    SDL_GameControllerType type = SDL_GameControllerGetType(pad);
    return type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                   type == SDL_CONTROLLER_TYPE_PS5
               ? DEVICE_PLAYSTATION
           : type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ||
                   type >= SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT
               ? DEVICE_NINTENDO
               : DEVICE_PAD;
}

static void plug_in(InputBuffer *input, SDL_GameController *pad) {
    SDL_Joystick *stick = pad ? SDL_GameControllerGetJoystick(pad) : NULL;
    if (stick) {
        SDL_JoystickGUID model = SDL_JoystickGetGUID(stick);
        const char *serial = SDL_GameControllerGetSerial(pad);
        pad_plug_in(input, SDL_JoystickInstanceID(stick),
                    fingerprint(FINGERPRINT(1, model), serial, serial ? strlen(serial) : 0),
                    device_of(pad));
    }
}

void sdl_take_pad_event(InputBuffer *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(input, SDL_GameControllerOpen(event->cdevice.which));
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        pad_unplug(input, event->cdevice.which);
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            pad_set(input, event->cbutton.which, CONTROL_PAD + event->cbutton.button,
                    event->cbutton.state);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(input, event->caxis.which, event->caxis.axis, event->caxis.value);
        break;
    default:
        break;
    }
}

void sdl_rumble(const InputBuffer *input) {
    for (int place = 0; place < MOST_PADS; place++) {
        int player = input->pads[place].is_plugged_in ? player_of(input, SOURCE_PAD + place) : -1;
        Rumble rumble = player >= 0 ? outputs.rumbles[player] : (Rumble){0};
        if (rumble.is_asked) {
            Uint16 strength = rumble.seconds > 0 ? (Uint16)(rumble.strength * UINT16_MAX) : 0;
            SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(input->pads[place].id),
                                     strength, strength, (Uint32)ceilf(rumble.seconds * 1000));
        }
    }
}
