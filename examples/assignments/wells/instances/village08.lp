size(10).

house(1,3). house(1,6). house(1,9).
house(2,9).
house(3,2). house(3,8).
house(4,4).
house(5,2). house(5,3).
house(6,7).
house(7,1). house(7,3). house(7,10).
house(8,4).
house(9,1). house(9,10).
house(10,5).

row_count(1,3). column_count(1,4).
row_count(2,1). column_count(2,1).
row_count(3,2). column_count(3,1).
row_count(4,1). column_count(4,3).
row_count(5,2). column_count(5,2).
row_count(6,2). column_count(6,0).
row_count(7,0). column_count(7,0).
row_count(8,3). column_count(8,3).
row_count(9,1). column_count(9,1).
row_count(10,2). column_count(10,2).
