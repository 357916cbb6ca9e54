# Generated from the firmware's boards/descriptions.py by `make hardware`.
metadata:
  title: Feather table unit
options:
  fontname: sans-serif
  color_mode: full
tweak:
  append: ranksep=0.7
connectors:
  Feather:
    type: Adafruit 5477
    pins:
    - cell socket +
    - cell socket -
    - SCK
    - MOSI
    - D9
    - D10
    - SCL
    - SDA
    - D11
    - D12
    - GND
    - A0
    bgcolor_title: '#e4e3fa'
    show_pincount: false
  Wing:
    type: Adafruit 5872, touch at 0x38
    pins:
    - display clock
    - display data
    - display select
    - display command
    - touch clock
    - touch data
    - LITE pad
    - spare socket GND
    - spare socket 3V
    - spare socket SDA
    - spare socket SCL
    bgcolor_title: '#e4e3fa'
    show_pincount: false
  Cell:
    type: Adafruit 328, 2500 mAh
    pins:
    - +
    - '-'
    bgcolor_title: '#ffe9c2'
    show_pincount: false
  Switch:
    type: Adafruit 1119
    pins:
    - one leg
    - diagonal leg
    bgcolor_title: '#ffe9c2'
    show_pincount: false
  Second switch:
    type: Adafruit 1119
    pins:
    - one leg
    - diagonal leg
    bgcolor_title: '#ffe9c2'
    show_pincount: false
  Piezo:
    type: Adafruit 1739
    pins:
    - red
    - black
    bgcolor_title: '#ffe9c2'
    show_pincount: false
  EEPROM:
    type: Adafruit 5146, at 0x50
    pins:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
    bgcolor_title: '#ffe9c2'
    show_pincount: false
  Accelerometer:
    type: Adafruit 2809, at 0x18
    pins:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
    bgcolor_title: '#ffe9c2'
    show_pincount: false
cables:
  Cell leads:
    colors:
    - RD
    - BK
    show_wirecount: false
    show_wirenumbers: false
  Headers (no wires):
    colors:
    - GY
    - GY
    - GY
    - GY
    - GY
    - GY
    show_wirecount: false
    show_wirenumbers: false
  Wire with a 1 kΩ resistor in it:
    colors:
    - YE
    show_wirecount: false
    show_wirenumbers: false
    length: 100 mm
  Button wires:
    colors:
    - GN
    - BK
    show_wirecount: false
    show_wirenumbers: false
    length: 150 mm
  Second button wires:
    colors:
    - GN
    - BK
    show_wirecount: false
    show_wirenumbers: false
    length: 150 mm
  Piezo leads:
    colors:
    - RD
    - BK
    show_wirecount: false
    show_wirenumbers: false
    length: 150 mm
  QT cable with pins:
    colors:
    - BK
    - RD
    - BU
    - YE
    show_wirecount: false
    show_wirenumbers: false
    length: 150 mm
  QT cable:
    colors:
    - BK
    - RD
    - BU
    - YE
    show_wirecount: false
    show_wirenumbers: false
    length: 100 mm
connections:
- - Cell:
    - +
    - '-'
  - Cell leads:
    - 1
    - 2
  - Feather:
    - cell socket +
    - cell socket -
- - Wing:
    - display clock
    - display data
    - display select
    - display command
    - touch clock
    - touch data
  - Headers (no wires):
    - 1
    - 2
    - 3
    - 4
    - 5
    - 6
  - Feather:
    - SCK
    - MOSI
    - D9
    - D10
    - SCL
    - SDA
- - Wing:
    - LITE pad
  - Wire with a 1 kΩ resistor in it:
    - 1
  - Feather:
    - D11
- - Feather:
    - D12
    - GND
  - Button wires:
    - 1
    - 2
  - Switch:
    - one leg
    - diagonal leg
- - Feather:
    - D12
    - GND
  - Second button wires:
    - 1
    - 2
  - Second switch:
    - one leg
    - diagonal leg
- - Feather:
    - A0
    - GND
  - Piezo leads:
    - 1
    - 2
  - Piezo:
    - red
    - black
- - Wing:
    - spare socket GND
    - spare socket 3V
    - spare socket SDA
    - spare socket SCL
  - QT cable with pins:
    - 1
    - 2
    - 3
    - 4
  - EEPROM:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
- - EEPROM:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
  - QT cable:
    - 1
    - 2
    - 3
    - 4
  - Accelerometer:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
