size(8).

house(1,3).
house(2,3). house(2,4). house(2,6).
house(3,7).
house(4,1). house(4,5).
house(6,5).
house(7,2). house(7,5). house(7,8).

row_count(1,2). column_count(1,1).
row_count(2,1). column_count(2,2).
row_count(3,3). column_count(3,1).
row_count(4,1). column_count(4,2).
row_count(5,0). column_count(5,2).
row_count(6,2). column_count(6,0).
row_count(7,1). column_count(7,3).
row_count(8,1). column_count(8,0).
