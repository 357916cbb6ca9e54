# Generated from the firmware's boards/descriptions.py by `make hardware`.
metadata:
  title: Feather pad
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
    bgcolor_title: '#e4e3fa'
    show_pincount: false
  Cell:
    type: Adafruit 258, 1200 mAh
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
