side(4). given(1,1,2). given(3,4,1). less(1,2,1,3). less(3,1,2,1). less(4,3,4,2).
