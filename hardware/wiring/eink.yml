# Generated from the firmware's boards/descriptions.py by `make hardware`.
metadata:
  title: E-ink table unit
options:
  fontname: sans-serif
  color_mode: full
tweak:
  append: ranksep=0.7
connectors:
  MagTag:
    type: Adafruit 4800, accelerometer at 0x19
    pins:
    - cell socket +
    - cell socket -
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
    bgcolor_title: '#e4e3fa'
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
  Cell:
    type: Adafruit 4236, 420 mAh
    pins:
    - +
    - '-'
    bgcolor_title: '#ffe9c2'
    show_pincount: false
cables:
  Cell leads:
    colors:
    - RD
    - BK
    show_wirecount: false
    show_wirenumbers: false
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
  - MagTag:
    - cell socket +
    - cell socket -
- - MagTag:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
  - QT cable:
    - 1
    - 2
    - 3
    - 4
  - EEPROM:
    - QT GND
    - QT 3V
    - QT SDA
    - QT SCL
