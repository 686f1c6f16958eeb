"""A stand-in for the parts of RPi.GPIO 0.7.1 that drive outputs. It refuses what its C source refuses."""

BOARD, BCM = 10, 11
OUT, IN, SERIAL, SPI, I2C, HARD_PWM, UNKNOWN = 0, 1, 40, 41, 42, 43, -1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33

mode = None
may_map_registers = True
directions, levels, waves = {}, {}, {}  # by pin; a wave is [hertz, duty]


def _registers():
    if not may_map_registers:
        raise RuntimeError("No access to /dev/mem.  Try running as root!")
    if mode is None:
        raise RuntimeError("Please set pin numbering mode")


def _must_be_output(pin):
    if directions.get(pin) != OUT:
        raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")


def setmode(new):
    global mode
    mode = new


def setwarnings(_):
    pass


def setup(pin, direction, pull_up_down=PUD_OFF, initial=-1):
    _registers()
    if direction == OUT and pull_up_down != PUD_OFF:
        raise ValueError("pull_up_down parameter is not valid for outputs")
    if direction == IN and initial != -1:
        raise ValueError("initial parameter is not valid for inputs")
    directions[pin] = direction
    if initial != -1:
        levels[pin] = int(initial)


def gpio_function(pin):
    _registers()
    return directions.get(pin, IN)


def output(pin, value):
    if not isinstance(value, int):
        raise ValueError("Value must be an integer/boolean or a list/tuple of integers/booleans")
    _must_be_output(pin)
    levels[pin] = int(value)


def input(pin):
    return levels.get(pin, 0)


def cleanup(pin=None):
    for each in [pin] if pin is not None else list(directions):
        directions.pop(each, None)


class PWM:
    def __init__(self, pin, hertz):
        if pin in waves:
            raise RuntimeError("A PWM object already exists for this GPIO channel")
        _must_be_output(pin)
        self._pin = pin
        waves[pin] = [0, 0]
        self.ChangeFrequency(hertz)

    def ChangeFrequency(self, hertz):
        if hertz <= 0:
            raise ValueError("frequency must be greater than 0.0")
        waves[self._pin][0] = hertz

    def ChangeDutyCycle(self, duty):
        if not 0 <= duty <= 100:
            raise ValueError("dutycycle must have a value from 0.0 to 100.0")
        waves[self._pin][1] = duty

    start = ChangeDutyCycle

    def stop(self):
        waves.pop(self._pin, None)
        levels[self._pin] = 0
