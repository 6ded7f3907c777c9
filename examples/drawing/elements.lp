% Every element of the drawing language. In this folder:  python3 ../../masyu/display.py elements.lp

shade(1,green; 2,gray; 3,"#cc3366"; 4,steelblue3).
raining.

#program display.
&display{ window, w=420, h=260, caption="Every <element> & more", bgcolor=ivory }.

&display{ line, x1=20, y1=20, x2=400, y2=20;  line, x1=20, y1=40, x2=400, y2=70, color=red, width=3 }.
&display{ line, x1=-20, y1=250, x2=60, y2=200, color=navy, width=6 }.

&display{ rectangle, x=X, y=80, w=60, h=40, color=C, width=W } :- shade(I,C), X = 75*I-55, W = 4*(I-1).
&display{ circle, x=X, y=150, r=22, color=C, width=W } :- shade(I,C), X = 75*I-25, W = 4*(I-1).

&display{ text="plain", x=80, y=190;  text="bold", x=140, y=190, bold }.
&display{ text="italic", x=195, y=190, italic;  text="underlined", x=250, y=190, underline }.
&display{ text=["año ",2000+24," <b>"], x=80, y=220, size=28, color=darkgreen : raining }.

&display{ image=["swatch",".png"], x=340, y=100 }.
